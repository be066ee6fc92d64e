/** The form that a message and an article share. */

import { figure, fill, h } from "../dom.js";
import { isCut, wordsOf } from "../server.js";
import { keeper, NOTHING } from "./unsent.js";

/** @import {Unsent} from "./unsent.js" */
/**
 * @typedef {object} Form
 * @property {string} name
 * @property {string} title of the box for the text
 * @property {string} verb
 * @property {import("../dom.js").Child[]} fields those above the box
 * @property {() => {heading: string, unsigned: boolean}} read what the fields hold
 * @property {(unsent: Unsent) => void} write sets the fields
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
  const { first, keep } = keeper(name, kept);
  const box = h("textarea", { rows: 5, required: true });
  const [count, told] = [h("span", {}), h("div", { role: "status" })];
  let tried = false;
  const typed = () => ({ ...read(), text: box.value, tried });

  /** @param {Unsent} unsent */
  function show(unsent) {
    [box.value, tried] = [unsent.text, unsent.tried];
    write(unsent);
    recount();
  }

  function recount() {
    count.textContent = `${figure(box.value.length)} of ${figure(most())} characters`;
    count.className = box.value.length > most() ? "alarm minor" : "quiet minor";
  }

  function oninput() {
    told.querySelector(".good")?.remove(); // it spoke of the last text
    recount();
    keep(typed());
  }

  async function onsubmit(/** @type {Event} */ event) {
    event.preventDefault();
    const sent = typed();
    [tried, box.readOnly] = [true, true];
    keep(typed());
    try {
      fill(told, h("p", { class: "callout good" }, await send(sent)));
      show(NOTHING);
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
  return h("form", { class: "stack", onsubmit, oninput }, ...fields, text, last, told);
}
