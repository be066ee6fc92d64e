/** Faults and idle forces, as a list that leads to each. */

import { button, byId, fill, h } from "../dom.js";
import { forceIn, goTo, store, subjectOf, watch } from "../store.js";
import { mark, showLine, verdict } from "./editor.js";

const MOST = 100;

export function startProblems() {
  watch(["outlook"], draw);
  draw();
}

/**
 * @param {string} state
 * @param {string} title
 * @param {string} words
 * @param {() => unknown} onclick
 */
function entry(state, title, words, onclick) {
  const attributes = { type: "button", class: "entry", "data-key": title, onclick };
  return h("li", {}, h("button", attributes, mark(state), title, h("small", {}, words)));
}

function nextIdle() {
  const forces = store.outlook.forces;
  const after = forces.findIndex((force) => force.ref === store.chosen) + 1;
  const force = [...forces.slice(after), ...forces].find((each) => each.idle);
  if (force) goTo(force.ref);
}

function draw() {
  if (store.game.over) return fill(byId("problems"));
  const { lines, forces, notices } = store.outlook;
  const ofLines = (/** @type {string} */ state) =>
    lines
      .filter((told) => told.state === state)
      .map((told) =>
        entry(state, `Line ${told.line}: ${told.text}`, verdict(told).join(" "), () => {
          const force = forceIn(told.text);
          if (force) goTo(force.ref);
          showLine(told.line);
        }),
      );
  const idle = forces.filter((force) => force.idle);
  const entries = [
    ...ofLines("fault"),
    ...ofLines("warning"),
    ...notices
      .filter((each) => each.urgent)
      .map((notice) => {
        const force = subjectOf(notice);
        return entry(
          "warning",
          force?.label ?? "Warning",
          notice.words,
          () => force && goTo(force.ref),
        );
      }),
    ...idle.map(({ ref, label, stuck }) =>
      entry("idle", `${label} is idle`, stuck ? `It cannot move: ${stuck}.` : "", () => goTo(ref)),
    ),
  ];
  const title = entries.length ? `To see to (${entries.length})` : "No faults, and no idle force";
  const next = idle.length > 0 && button("Next idle force", nextIdle, { class: "link" });
  fill(
    byId("problems"),
    h("div", { class: "spread" }, h("b", {}, title), next),
    h("ul", { class: "list" }, entries.slice(0, MOST)),
  );
}
