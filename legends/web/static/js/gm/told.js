/** What the GM is told: the answer to the last form, and apart from it whatever has failed. */

import { button, byId, fill, h } from "../dom.js";
import { isPassing, whenBack, wordsOf } from "../server.js";

/** @typedef {string | {copy: string}} Line */

/**
 * @param {Line[]} lines
 * @param {string} tone
 * @param {string} place the id of a box
 */
export function tell(lines, tone, place = "told") {
  const close = button("Dismiss", () => fill(byId(place)), { class: "link" });
  const words = h("div", { class: "stack close", tabindex: 0 }, drawn(lines));
  fill(byId(place), lines.length > 0 && h("div", { class: `callout ${tone}` }, words, close));
}

/** Indented lines are details, which fold away under the line above them. */
function drawn(/** @type {Line[]} */ lines) {
  const isDetail = (/** @type {Line | undefined} */ line) =>
    typeof line === "string" && line.startsWith("  ");
  /** @type {HTMLElement[]} */
  const parts = [];
  for (const [n, line] of lines.entries()) {
    if (typeof line !== "string") parts.push(copyable(line.copy));
    else if (isDetail(line) && parts.length) parts.at(-1)?.append(h("p", {}, marked(line)));
    else if (isDetail(lines[n + 1])) parts.push(h("details", {}, h("summary", {}, line)));
    else parts.push(h("p", {}, marked(line)));
  }
  return parts;
}

/** The server's words put commands and keys between backticks. */
const marked = (/** @type {string} */ line) =>
  line.split("`").map((part, n) => (n % 2 ? h("code", {}, part) : part));

/** @param {string} text */
function copyable(text) {
  const copy = h("button", { type: "button", "data-copies": "" }, "Copy");
  return h("p", { class: "copyable" }, h("code", {}, text), copy);
}

/** A button with `data-copies` copies the text before it. */
addEventListener("click", async ({ target: copy }) => {
  if (!(copy instanceof HTMLElement && "copies" in copy.dataset)) return;
  const shown = /** @type {Element} */ (copy.previousElementSibling);
  getSelection()?.selectAllChildren(shown);
  try {
    await navigator.clipboard.writeText(shown.textContent ?? "");
    copy.textContent = "Copied";
  } catch {
    // Without TLS, a page on another machine has only the older way.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  }
});

export const calm = () => fill(byId("trouble"));

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  const words = `${wordsOf(event.reason)} This page may be out of date.`;
  if (!byId("trouble").textContent?.startsWith(words)) tell([words], "alarm", "trouble");
  if (isPassing(event.reason)) whenBack(calm);
});
