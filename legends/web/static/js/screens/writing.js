/** The form that a message and an article share. */

import { button, figure, fill, h } from "../dom.js";
import { isCut, wordsOf } from "../server.js";
import { newKey } from "../storage.js";
import { keeper, NOTHING } from "./unsent.js";

/** @import {Typed, Unsent} from "./unsent.js" */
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
