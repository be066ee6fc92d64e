/** A question that must be answered before work goes on. */

import { h } from "../dom.js";

/**
 * Gives the key of the button that was pressed, or "" for Escape. The last button is the primary.
 * @param {string} title
 * @param {import("../dom.js").Child} words
 * @param {Record<string, string>} answers
 * @returns {Promise<string>}
 */
export function choose(title, words, answers) {
  const buttons = Object.entries(answers).map(([value, label]) => h("button", { value }, label));
  buttons.at(-1)?.classList.add("primary");
  const form = h("form", { method: "dialog", class: "stack" }, h("h2", {}, title), words);
  form.append(h("div", { class: "row" }, buttons));
  const dialog = h("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      answer(dialog.returnValue);
    }),
  );
}
