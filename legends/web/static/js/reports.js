/** Each turn's report, fetched once. */

import { ask } from "./server.js";
import { watch } from "./store.js";

/** @import {Block, Section} from "./blocks.js" */
/** @typedef {{masthead: Record<string, string>, lead: Block[], sections: Section[], chronicle: Section[]}} Report */

/** @type {Map<number, Report>} */
const reports = new Map();
watch(["game"], () => reports.clear()); // a turn that is run again has the same number

/** @param {number} turn */
export async function reportOf(turn) {
  const report = reports.get(turn) ?? /** @type {Report} */ (await ask(`report?turn=${turn}`));
  reports.set(turn, report);
  return report;
}
