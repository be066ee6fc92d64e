/** This game's rulebook, built from the tokens of its Markdown. */

import { scrolling } from "../blocks.js";
import { button, fill, h } from "../dom.js";
import { ask } from "../server.js";
import { jumpTo } from "./report.js";

/** @param {HTMLElement} page */
export async function drawRulebook(page) {
  /** @type {[number, keyof HTMLElementTagNameMap, string, string][]} */
  const tokens = await ask("rulebook");
  const book = h("div", { class: "panel prose" });
  /** @type {HTMLElement[]} */
  const open = [book];
  for (const [nesting, tag, content, type] of tokens) {
    const within = open[open.length - 1];
    if (nesting < 0) open.pop();
    else if (nesting > 0) {
      const element = h(tag === "a" ? "span" : tag === "h1" ? "h2" : tag);
      within.append(tag === "table" ? scrolling(element) : element);
      open.push(element);
    } else if (type.endsWith("break")) within.append(" ");
    else if (type === "code_inline") within.append(h("code", {}, content));
    else within.append(tag === "code" ? h("pre", {}, content) : content);
  }
  const contents = [...book.querySelectorAll("h2")].map((heading) => {
    heading.tabIndex = -1;
    return button(heading.textContent ?? "", () => jumpTo(heading));
  });
  fill(page, h("nav", { class: "row chips", "aria-label": "Chapters" }, contents), book);
}
