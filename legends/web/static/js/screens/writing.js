/** What the forms for a message and for an article share. */

import { figure, fill, h } from "../dom.js";
import { wordsOf } from "../server.js";

/** @type {Map<string, string>} what is typed and unsent, which outlives a change of screen */
const unsent = new Map();

/**
 * A box for prose, with a count of its characters.
 * @param {string} title
 * @param {() => number} most
 */
export function prose(title, most) {
  const count = h("span", {});
  const box = h("textarea", { rows: 5, required: true }, unsent.get(title));
  const recount = () => {
    unsent.set(title, box.value);
    count.textContent = `${figure(box.value.length)} of ${figure(most())} characters`;
    count.className = box.value.length > most() ? "alarm minor" : "quiet minor";
  };
  box.addEventListener("input", recount);
  recount();
  return { box, count, recount, label: h("label", {}, title, box) };
}

/**
 * `send` gives the server's words. What was typed stays until it has been taken.
 * @param {ReturnType<typeof prose>} text
 * @param {string} verb
 * @param {() => Promise<string>} send
 * @param {import("../dom.js").Child[]} fields
 */
export function writingForm(text, verb, send, ...fields) {
  const told = h("div", { role: "status" });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      // The lines behind a bar repeat the text, which the screen shows already.
      const lines = (await send()).split("\n").filter((line) => !line.startsWith("|"));
      const words = lines.join(" ").replace(", exactly as follows", "");
      const failed = words.includes("is NOT sent");
      fill(told, h("p", { class: `callout ${failed ? "alarm" : "good"}` }, words));
      if (!failed) text.box.value = "";
      text.recount();
    } catch (error) {
      fill(told, h("p", { class: "callout alarm" }, wordsOf(error)));
    } finally {
      form.ariaBusy = null;
    }
  };
  const last = h("div", { class: "spread" }, h("button", { class: "primary" }, verb), text.count);
  const form = h("form", { class: "stack", onsubmit }, ...fields, text.label, last, told);
  return form;
}
