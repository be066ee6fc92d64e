/** Keeps an unsent message or article on the server, and in this tab until the server has it. */

import { ask, oneAtATime } from "../server.js";
import { store } from "../store.js";

/** @typedef {{text: string, heading: string, unsigned: boolean, tried: boolean}} Unsent */

const SAVE_PAUSE = 700;

/** @type {Unsent} */
export const NOTHING = { text: "", heading: "", unsigned: false, tried: false };

/** @type {Map<string, () => Unsent | null>} what each form holds that the server does not */
const forms = new Map();
addEventListener("beforeunload", (event) => {
  if ([...forms.values()].some((unsaved) => unsaved()?.text)) event.preventDefault();
});

/**
 * @param {string} form
 * @param {{unsent: Unsent, holder: number}} kept what the server has, and for whom
 */
export function keeper(form, { unsent, holder }) {
  const key = `${location.pathname} ${store.game.player} ${holder} ${form}`;
  /** @returns {Unsent | null} */
  const unsaved = () => JSON.parse(sessionStorage.getItem(key) ?? "null");
  const save = oneAtATime(async () => {
    const now = sessionStorage.getItem(key);
    if (now === null) return;
    await ask(`unsent/${form}`, JSON.parse(now), "PUT");
    if (sessionStorage.getItem(key) === now) sessionStorage.removeItem(key);
  });
  let timer = 0;
  forms.set(form, unsaved);
  if (unsaved()) save();
  return {
    first: unsaved() ?? unsent,
    /** @param {Unsent} typed */
    keep(typed) {
      sessionStorage.setItem(key, JSON.stringify(typed));
      if (timer) return;
      timer = setTimeout(() => {
        timer = 0;
        save();
      }, SAVE_PAUSE);
    },
  };
}
