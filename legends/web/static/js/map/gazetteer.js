/** What the report's tables say of one province: its market, its supply, its lair and so on. */

import { cell } from "../blocks.js";
import { h } from "../dom.js";
import { reportOf } from "../reports.js";
import { at, store } from "../store.js";

/** @import {Block, Row} from "../blocks.js" */

const TOLD_ALREADY = ["forces", "sighted"];

/** @param {import("../types.js").Place} place */
export async function gazetteer(place) {
  const { sections } = await reportOf(store.turn);
  /** @type {(table: Block) => HTMLElement[]} */
  const rowsOf = ({ columns, rows }) => {
    const here = (/** @type {Row} */ row) => row[0] === at(place);
    const term = (/** @type {Row[0]} */ content, /** @type {number} */ n) =>
      n > 0 && content !== "" ? [h("dt", {}, columns[n].title), h("dd", {}, cell(content))] : [];
    let band = ""; // such as whose town it is
    return rows.flatMap((/** @type {Row | {words: string}} */ row) => {
      if (!Array.isArray(row)) band = row.words;
      if (!Array.isArray(row) || !here(row)) return [];
      const terms = h("dl", { class: "terms" }, row.flatMap(term));
      return band ? [h("p", {}, band), terms] : [terms];
    });
  };
  return sections.flatMap(({ kind, title, aside, blocks }) => {
    const rows = blocks.filter((block) => block.type === "table").flatMap(rowsOf);
    if (!rows.length || TOLD_ALREADY.includes(kind)) return [];
    const note = kind === "markets" && h("p", { class: "quiet minor" }, aside);
    return [h("h3", {}, `${title}, at ${at(place)}`), note, ...rows];
  });
}
