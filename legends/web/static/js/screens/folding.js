/** Folds the parts of a report that are for looking things up. On a phone they begin folded. */

import { blocks, cardHead, DRAWERS, facts, section } from "../blocks.js";
import { figure, h } from "../dom.js";

/** @import {Block, Drawers, Section} from "../blocks.js" */

/** The sections that ask for an answer, or are short. */
const NEVER_FOLDED = ["welcome", "attention", "news", "handover", "story", "messages", "history"];
const [MOST_URGENT, MOST_NEWS] = [20, 6];

/**
 * A force that is in trouble says so on its fold.
 * @param {Block} b
 */
function card(b) {
  const [head, rows] = [cardHead(b, "summary"), facts(b.groups)];
  head.append(...[...rows.querySelectorAll(".alarm")].map((each) => each.cloneNode(true)));
  return h("details", { class: "card", "data-force": b.force }, head, rows);
}

/**
 * The weightiest come first. The fold counts the rest by their kind.
 * @param {Block} b
 */
function news(b) {
  const most = b.urgent ? MOST_URGENT : MOST_NEWS;
  if (b.items.length <= most + 2) return DRAWERS.news(b);
  const [first, rest] = [b.items.slice(0, most), b.items.slice(most)];
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { label } of rest) counts.set(label, (counts.get(label) ?? 0) + 1);
  const kinds = [...counts].map(([label, count]) => `${label.toLowerCase()} ${figure(count)}`);
  const words = `And ${figure(rest.length)} more: ${kinds.join(", ")}`;
  const head = h("summary", { class: b.urgent ? "alarm" : "title" }, words);
  const more = h("details", { class: "more" }, head, DRAWERS.news({ ...b, items: rest }));
  return h("div", {}, DRAWERS.news({ ...b, items: first }), more);
}

/**
 * @param {Section} told
 * @param {Drawers} own drawings, in place of the usual ones
 */
export function folded(told, own) {
  const isPhone = matchMedia("(max-width: 760px)").matches;
  const drawers = isPhone ? { card, news, ...own } : own;
  if (NEVER_FOLDED.includes(told.kind)) return section(told, drawers);
  const aside = told.aside && h("p", { class: "quiet minor" }, told.aside);
  const body = h("div", { class: "stack" }, aside, blocks(told.blocks, drawers));
  const fold = h("details", { open: !isPhone }, h("summary", {}, h("h2", {}, told.title)), body);
  return h("section", { class: "panel folds", tabindex: -1, "data-kind": told.kind }, fold);
}
