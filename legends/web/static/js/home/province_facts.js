/** What the report's tables say of one province: its market, its supply, its lair and so on. */

import { cell } from "../blocks.js";
import { h } from "../dom.js";
import { reportOf } from "../reports.js";

/** @import {Block, Row} from "../blocks.js" */

const TOLD_ALREADY = ["forces", "sighted"];

/**
 * One row of a table as a list of terms, without its place.
 * @param {{title: string}[]} columns
 * @param {Row} row
 */
export function terms(columns, row) {
  const term = (/** @type {Row[0]} */ content, /** @type {number} */ n) =>
    n > 0 && content !== "" ? [h("dt", {}, columns[n].title), h("dd", {}, cell(content))] : [];
  return h("dl", { class: "terms" }, row.flatMap(term));
}

/**
 * @param {number} turn
 * @param {import("../types.js").Place} place
 * @param {boolean} isForForce whose supply is its own, and not that of whoever stood there
 */
export async function provinceFacts(turn, place, isForForce) {
  const { sections } = await reportOf(turn);
  const leftOut = isForForce ? [...TOLD_ALREADY, "supply"] : TOLD_ALREADY;
  /** @type {(table: Block) => HTMLElement[]} */
  const rowsOf = ({ columns, rows }) => {
    let band = ""; // such as whose town it is
    return rows.flatMap((/** @type {Row | {words: string}} */ row) => {
      if (!Array.isArray(row)) band = row.words;
      if (!Array.isArray(row) || row[0] !== `${place}`) return [];
      return band ? [h("p", {}, band), terms(columns, row)] : [terms(columns, row)];
    });
  };
  return sections.flatMap(({ kind, title, aside, blocks }) => {
    const rows = blocks.filter((block) => block.type === "table").flatMap(rowsOf);
    if (!rows.length || leftOut.includes(kind)) return [];
    const note = kind === "markets" && h("p", { class: "quiet minor" }, aside);
    return [h("h3", {}, `${title}, at ${place}`), note, ...rows];
  });
}
