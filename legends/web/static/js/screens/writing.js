/** The form that a message and an article share, whose text is kept until it is sent. */

import { button, figure, fill, h } from "../dom.js";
import { ask, isCut, oneAtATime, wordsOf } from "../server.js";
import { newKey, setStored, stored } from "../storage.js";
import { store } from "../store.js";

/** @typedef {{text: string, heading: string, unsigned: boolean, tried: boolean, key: string}} Typed */
/** @typedef {Typed & {window: string, version: number}} Unsent */

const SAVE_PAUSE = 700;
const WINDOW = newKey();

/** @type {Typed} */
const NOTHING = { text: "", heading: "", unsigned: false, tried: false, key: "" };

/** @type {Set<string>} the names that forms are stored under */
const names = new Set();
addEventListener("beforeunload", (event) => {
  if ([...names].some((name) => stored(name)?.text)) event.preventDefault();
});

/**
 * Keeps the text on the server, and in this tab until the server has it.
 * @param {string} form
 * @param {{unsent: Unsent, holder: number}} kept what the server has, and for whom
 * @param {(other: Unsent) => void} onClash given another window's text, which was not replaced
 */
function keeper(form, { unsent, holder }, onClash) {
  const name = `${store.game.player} ${holder} ${form}`;
  // The server blanks what may be a password, so the tab keeps what it saved as it was typed.
  const whole = stored(`${name} whole`);
  // It is the later of the two if it was saved while the server's was on its way.
  const last = whole?.version >= unsent.version ? whole : unsent;
  /** @type {Unsent} */
  const first = stored(name) ?? { ...last, window: WINDOW };
  let [version, timer] = [first.version, 0];
  const save = oneAtATime(async () => {
    timer = 0;
    const now = stored(name);
    if (!now) return;
    /** @type {Unsent} */
    const saved = await ask(`unsent/${form}`, now, "PUT");
    if (saved.window === now.window) {
      version = saved.version;
      setStored(`${name} whole`, { ...now, version });
    } else if (now.text) return onClash(saved);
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

/**
 * @typedef {object} Form
 * @property {string} name
 * @property {string} title of the box for the text
 * @property {string} verb
 * @property {import("../dom.js").Child[]} fields those above the box
 * @property {() => {heading: string, unsigned: boolean}} read what the fields hold
 * @property {(typed: Typed) => void} write sets the fields
 * @property {() => number} most characters
 * @property {(unsent: Unsent) => Promise<string>} send gives the server's words
 */

const UNKNOWN = "It may not have gone. Send it again: it will not go twice.";

/**
 * All that was typed or ticked stays until the server has taken it, and is then cleared.
 * @param {Form} form
 * @param {Parameters<typeof keeper>[1]} kept
 */
export function writingForm({ name, title, verb, fields, read, write, most, send }, kept) {
  const { first, keep } = keeper(name, kept, askWhich);
  const box = h("textarea", { rows: 5, required: true });
  const [count, told] = [h("span", {}), h("div", { role: "status" })];
  const clash = h("div", { role: "alert" });
  let [tried, key] = [false, ""];
  const typed = () => ({ ...read(), text: box.value, tried, key });

  /** @param {Typed} unsent */
  function show(unsent) {
    [box.value, tried, key] = [unsent.text, unsent.tried, unsent.key];
    write(unsent);
    recount();
  }

  /** @param {Unsent} other */
  function askWhich(other) {
    const choose = (/** @type {Typed} */ chosen) => {
      show(chosen);
      keep(typed(), other);
      fill(clash);
    };
    const words = h("b", {}, "Another window has saved this text, so the one above is not saved:");
    const choices = [
      button("Keep the one above", () => choose(typed())),
      button("Take this one", () => choose(other)),
    ];
    const parts = [
      words,
      h("p", { class: "written" }, other.text),
      h("div", { class: "row" }, choices),
    ];
    fill(clash, h("div", { class: "callout milestone stack close" }, parts));
  }

  function recount() {
    count.textContent = `${figure(box.value.length)} of ${figure(most())} characters`;
    count.className = box.value.length > most() ? "alarm minor" : "quiet minor";
  }

  function oninput() {
    told.querySelector(".good")?.remove(); // it spoke of the last text
    key = "";
    recount();
    keep(typed());
  }

  async function onsubmit(/** @type {Event} */ event) {
    event.preventDefault();
    key ||= newKey();
    const sent = keep(typed());
    [tried, box.readOnly] = [true, true];
    keep(typed());
    try {
      fill(told, h("p", { class: "callout good" }, await send(sent)));
      show(NOTHING);
      fill(clash);
    } catch (error) {
      tried = sent.tried || isCut(error);
      fill(told, h("p", { class: "callout alarm" }, wordsOf(error), isCut(error) && ` ${UNKNOWN}`));
    }
    box.readOnly = false;
    keep(typed());
  }

  show(first);
  const last = h("div", { class: "spread" }, h("button", { class: "primary" }, verb), count);
  const text = h("label", {}, title, box);
  return h("form", { class: "stack", onsubmit, oninput }, ...fields, text, clash, last, told);
}
