/** Faults and idle forces, as a list that leads to each. */

import { button, byId, fill, h } from "../dom.js";
import { forceOf, goTo, store, watch } from "../store.js";
import { mark, showLine, verdict } from "./editor.js";

/** @import {Told} from "../types.js" */

const MOST = 100;

export function startProblems() {
  watch(["outlook"], draw);
  draw();
}

/**
 * The first force of the player's that a line names, itself or by one of its characters.
 * @param {Told} told
 */
function forceIn(told) {
  for (const word of told.text.toUpperCase().split(/\W+/).slice(1)) {
    const home = store.outlook.forces.find((each) => each.characters.some(([id]) => id === word));
    const force = forceOf(word) ?? home;
    if (force) return force.ref;
  }
  return null;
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
  const { lines, forces, notices } = store.outlook;
  const ofLines = (/** @type {string} */ state) =>
    lines
      .filter((told) => told.state === state)
      .map((told) =>
        entry(state, `Line ${told.line}: ${told.text}`, verdict(told).join(" "), () => {
          const ref = forceIn(told);
          if (ref) goTo(ref);
          showLine(told.line);
        }),
      );
  const idle = forces.filter((force) => force.idle);
  const entries = [
    ...ofLines("fault"),
    ...ofLines("warning"),
    ...notices
      .filter((each) => each.urgent)
      .map(({ force, words }) =>
        entry("warning", forceOf(force)?.label ?? "Warning", words, () => force && goTo(force)),
      ),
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
