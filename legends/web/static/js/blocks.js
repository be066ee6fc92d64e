/** Draws the blocks of `present/blocks.py`, so that whatever a report tells appears here too. */

import { h } from "./dom.js";
import { key, picture } from "./shapes.js";

/** @typedef {string | {words: string, emphasis: string}} Passage */
/** @typedef {Passage | Passage[]} Cell */
/** @typedef {Cell[]} Row */
/** @typedef {{type: string} & Record<string, any>} Block */
/** @typedef {{kind: string, title: string, blocks: Block[], aside?: string, topic?: string}} Section */
/** @typedef {Record<string, (block: Block) => Element | null>} Drawers by type of block */

/** @param {Passage} passage */
const phrase = (passage) =>
  typeof passage === "string" ? passage : h("span", { class: passage.emphasis }, passage.words);

/** @param {Cell} content */
export const cell = (content) =>
  Array.isArray(content) ? content.map((each) => h("p", {}, phrase(each))) : phrase(content);

/**
 * @param {{title: string, align?: string}[]} columns
 * @param {(Row | {words: string})[]} rows
 */
export function table(columns, rows, detail = "main") {
  if (!rows.length) return null;
  const heads = columns.map((c) => h(c.title ? "th" : "td", { class: c.align }, c.title));
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      Array.isArray(row)
        ? row.map((each, n) => h("td", { class: columns[n]?.align }, cell(each)))
        : h("th", { class: "band", colspan: columns.length, scope: "colgroup" }, row.words),
    ),
  );
  const whole = h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, body));
  return scrolling(whole, detail);
}

/**
 * A table that is too wide for the screen scrolls, and says so.
 * @param {HTMLElement} wide
 */
export function scrolling(wide, detail = "") {
  const box = h("div", { class: `scroll ${detail}`, tabindex: 0 }, wide);
  const mark = () => box.classList.toggle("cut", wide.offsetWidth > box.clientWidth + 1);
  new ResizeObserver(() => requestAnimationFrame(mark)).observe(box);
  return box;
}

/** @param {Row[][]} groups of a card: each row is a label, a figure and the words behind it */
export function facts(groups) {
  const line = (/** @type {Row} */ row) =>
    h(
      "tr",
      {},
      row.map((each) => h("td", {}, cell(each))),
    );
  const bodies = groups.filter((rows) => rows.length).map((rows) => h("tbody", {}, rows.map(line)));
  return h("table", { class: "facts" }, bodies);
}

/**
 * @param {Block} b a Card block
 * @param {"header" | "summary"} tag
 */
export const cardHead = (b, tag) =>
  h(tag, {}, h("h3", {}, b.title), h("span", { class: "quiet" }, b.about));

/** @type {Drawers} */
export const DRAWERS = {
  subheading: (b) => h("h3", {}, b.title),
  paragraph: (b) => h("p", { class: b.detail }, phrase(b.text)),
  bullets: (b) =>
    h(
      "ul",
      { class: b.detail },
      b.items.map((/** @type {Passage} */ item) => h("li", {}, phrase(item))),
    ),
  callout: (b) =>
    h("p", { class: `callout ${b.tone ?? ""}` }, b.label && h("b", {}, `${b.label}: `), b.words),
  table: (b) => table(b.columns, b.rows, b.detail),
  card: (b) =>
    h("div", { class: "card", "data-force": b.force }, cardHead(b, "header"), facts(b.groups)),
  figures: (b) =>
    h(
      "ul",
      { class: "figures" },
      b.items.map((/** @type {string[]} */ [n, what]) => h("li", {}, h("b", {}, n), what)),
    ),
  news(b) {
    if (!b.items.length) return h("p", { class: "quiet" }, b.empty);
    const told = (/** @type {Record<string, string>} */ item) => [
      h("dt", { class: b.urgent ? "alarm" : "title" }, item.label),
      h("dd", {}, item.order && h("p", { class: "quoted" }, item.order), item.words),
    ];
    return h("dl", { class: "news" }, b.items.map(told));
  },
  pictures(b) {
    const one = (/** @type {import("./shapes.js").Drawing} */ each) => {
      const named = { class: "picture", role: "img", "aria-label": each.words };
      const drawn = picture(each.shapes, `0 0 ${b.width} ${b.height}`, named);
      return h("figure", {}, h("figcaption", {}, each.words), drawn);
    };
    const all = h("div", { class: "pictures" }, b.items.map(one));
    all.style.setProperty("--least", `${b.width * 1.2}px`);
    return all;
  },
  mapview: () => null,
  battlefield(b) {
    const box = `-12 -10 ${b.across * b.square + 14} ${b.down * b.square + 12}`;
    const moment = (/** @type {import("./shapes.js").Drawing} */ each) => {
      const named = { class: "picture", role: "img", "aria-label": each.words };
      return [h("h3", {}, each.words), picture([...b.ground, ...each.shapes], box, named)];
    };
    const signs = key([...b.sides, ...b.key], b.square);
    return h("div", { class: "stack" }, b.moments.map(moment), h("p", {}, b.note), signs);
  },
};

/**
 * @param {Block[]} list
 * @param {Drawers} own drawings, in place of the usual ones
 */
export const blocks = (list, own = {}) =>
  list.map((block) => (own[block.type] ?? DRAWERS[block.type])(block));

/**
 * @param {Section} told
 * @param {Drawers} own
 */
export function section(told, own = {}) {
  const aside = told.aside && h("span", { class: "quiet minor" }, told.aside);
  const head = h("div", { class: "row" }, h("h2", {}, told.title), aside);
  const attributes = { class: "panel stack", tabindex: -1, "data-kind": told.kind };
  return h("section", attributes, head, blocks(told.blocks, own));
}
