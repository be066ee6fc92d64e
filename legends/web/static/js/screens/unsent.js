/** Keeps an unsent message or article on the server, and in this tab until the server has it. */

import { ask, oneAtATime } from "../server.js";
import { newKey, setStored, stored } from "../storage.js";
import { store } from "../store.js";

/** @typedef {{text: string, heading: string, unsigned: boolean, tried: boolean, key: string}} Typed */
/** @typedef {Typed & {window: string, version: number}} Unsent */

const SAVE_PAUSE = 700;
const WINDOW = newKey();

/** @type {Typed} */
export const NOTHING = { text: "", heading: "", unsigned: false, tried: false, key: "" };

/** @type {Set<string>} the names that forms are stored under */
const names = new Set();
addEventListener("beforeunload", (event) => {
  if ([...names].some((name) => stored(name)?.text)) event.preventDefault();
});

/**
 * @param {string} form
 * @param {{unsent: Unsent, holder: number}} kept what the server has, and for whom
 * @param {(other: Unsent) => void} onClash given another window's text, which was not replaced
 */
export function keeper(form, { unsent, holder }, onClash) {
  const name = `${store.game.player} ${holder} ${form}`;
  /** @type {Unsent} */
  const first = stored(name) ?? { ...unsent, window: WINDOW };
  let [version, timer] = [first.version, 0];
  const save = oneAtATime(async () => {
    timer = 0;
    const now = stored(name);
    if (!now) return;
    /** @type {Unsent} */
    const saved = await ask(`unsent/${form}`, now, "PUT");
    if (saved.window === now.window) version = saved.version;
    else if (now.text) return onClash(saved);
    if (JSON.stringify(stored(name)) === JSON.stringify(now)) setStored(name, null);
  });
  names.add(name);
  save();
  return {
    first,
    /** @type {(typed: Typed, replaced?: Unsent) => Unsent} */
    keep(typed, replaced) {
      version = replaced?.version ?? version;
      setStored(name, { ...typed, window: first.window, version });
      if (!timer) timer = setTimeout(save, SAVE_PAUSE);
      return stored(name);
    },
  };
}
