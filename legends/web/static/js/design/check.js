/** Check: every fault and warning, and the strip that keeps them and the starts in view. */

import { button, byId, fill, h, several } from "../dom.js";
import { chart, useTool } from "./board.js";
import { goTo } from "./chosen.js";
import { table } from "./controls.js";
import { draft, on } from "./draft.js";
import { picking } from "./people.js";

/** @import {Problem} from "./types.js" */

const MOST_LISTED = 100;

function tally() {
  const { problems } = draft.check;
  const faults = problems.filter(({ level }) => level === "fault").length;
  if (!problems.length) return "No faults or warnings";
  return `${several(faults, "fault")}, ${several(problems.length - faults, "warning")}`;
}

/** @param {Problem} problem */
async function show({ part, node, field, place, rule }) {
  const holder = part ?? node;
  if (rule) location.hash = "#rules";
  else if (holder !== null) await goTo(holder, `${node} ${field}`);
  if (place) chart.look(place);
}

function refresh() {
  const { problems, fairness } = draft.check;
  const entries = problems.slice(0, MOST_LISTED).map((problem) => {
    const words = [problem.where, problem.message].filter(Boolean).join(": ");
    const entry = button(words, () => show(problem), { class: "link" });
    return h("p", { class: `problem ${problem.level}` }, h("b", {}, `${problem.level}: `), entry);
  });
  const left = problems.length - MOST_LISTED;
  const note = "A fault stops a game from being made. A warning is a likely slip.";
  fill(
    byId("side"),
    h("h2", {}, draft.check.revision ? tally() : "Checking…"),
    h("p", { class: "quiet minor" }, note),
    h("div", {}, entries, left > 0 && h("p", {}, `And ${left} more.`)),
    fairness && [h("h2", {}, "The starts"), h("p", { class: "minor" }, fairness.method)],
  );
}

on("checked", () => {
  const { problems, fairness } = draft.check;
  const tone = problems.some(({ level }) => level === "fault") ? "alarm" : "strong";
  const rows = fairness?.rows.map(({ label, figures }) => [label, ...figures]) ?? [];
  const verdict = fairness && h("p", { class: fairness.fair ? "" : "strong" }, fairness.verdict);
  const link = h("a", { href: "#check", class: tone, "data-key": "tally" }, tally());
  fill(
    byId("verdict"),
    h("div", { class: "stack close" }, link, verdict),
    fairness && table(["Start", ...fairness.columns], rows),
  );
});

/** @type {import("./types.js").Screen} */
export const check = {
  title: "Check",
  hasForms: true,
  refresh,
  show() {
    useTool(picking);
    refresh();
  },
};
