/** Choosing a mode and a way for the chosen force. The server writes the MOVE and forecasts it. */

import { tell } from "../alerts.js";
import { button, capital, h } from "../dom.js";
import { readMore } from "../glossary.js";
import { calloutOf } from "../orders/form.js";
import { amend, inTurn, removeLine } from "../orders/text.js";
import { at, forceOf, store } from "../store.js";
import { arrival } from "./routes.js";

/** @import {Force, Muster, Place} from "../types.js" */

const COMPASS = ["NW", "N", "NE", "W", "", "E", "SW", "S", "SE"];

/** @type {Map<string, string>} modes chosen for forces that have no route yet */
const modes = new Map();
let byStep = false;

/** @param {Force | undefined} force */
export const canBeMoved = (force) =>
  Boolean(force?.own && force.kind !== "town" && !store.game.over);

/** @param {Force} force */
export const modeOf = (force) => force.route?.mode ?? modes.get(force.ref) ?? store.game.modes[0];

/**
 * @param {Force} force
 * @param {{goal: Place} | {path: string[]}} way
 */
function move(force, way, mode = modeOf(force)) {
  modes.set(force.ref, mode);
  return amend("compose", { word: "MOVE", values: { force: force.ref, mode, ...way } });
}

/** @type {(from: Place, to: Place) => string | undefined} */
const heading = (from, to) =>
  Object.entries(store.game.directions).find(
    ([, [east, south]]) => from[0] + east === to[0] && from[1] + south === to[1],
  )?.[0];

/**
 * The steps laid so far, and where they end. A route to a goal gives those of this turn.
 * @param {Force} force
 */
function laid({ route, place }) {
  const places = [place, ...(route?.steps ?? []).map(([each]) => each)];
  const walked = places.slice(1).map((each, index) => heading(places[index], each) ?? "");
  const path = route?.path.length ? route.path : walked;
  const offsets = path.map((direction) => store.game.directions[direction]);
  const end = offsets.reduce(([x, y], [east, south]) => [x + east, y + south], place);
  return { path, end };
}

/**
 * Works on the force as the clicks before this one have left it.
 * @param {Force} force
 * @param {(force: Force) => unknown} work
 */
const withForce = (force, work) => inTurn(() => work(forceOf(force.ref) ?? force));

/** @param {Force} force */
const stay = (force) => force.route?.line && removeLine(force.route.line);

/**
 * @param {Force} chosen
 * @param {Place} place
 */
export function moveTo(chosen, place) {
  return withForce(chosen, (force) => {
    if (!byStep) return at(place) === at(force.place) ? null : move(force, { goal: place });
    const { path, end } = laid(force);
    const step = heading(end, place);
    return step
      ? move(force, { path: [...path, step] })
      : tell(`Pick a province next to ${at(end)}.`);
  });
}

/** @param {Force} chosen */
function compass(chosen) {
  const back = (/** @type {Force} */ force) => {
    const path = laid(force).path.slice(0, -1);
    return path.length ? move(force, { path }) : stay(force);
  };
  const on = (/** @type {string} */ step) =>
    withForce(chosen, (force) => move(force, { path: [...laid(force).path, step] }));
  const keys = COMPASS.map((step) =>
    step ? button(step, () => on(step)) : button("Back", () => withForce(chosen, back)),
  );
  return h("div", { class: "compass", role: "group", "aria-label": "Lay a step" }, keys);
}

/** @param {Force} force */
function itinerary(force) {
  const route = force.route;
  if (!route) return null;
  const told = store.outlook.lines.find((each) => each.line === route.line);
  const row = (/** @type {Place} */ place, /** @type {string} */ words) =>
    h("tr", {}, h("th", { scope: "row" }, at(place)), h("td", {}, words));
  const later = route.arrival ? "in a later turn" : "not reached in the forecast";
  const rows = [
    ...route.steps.map(([place, , sum]) => row(place, sum)),
    ...route.ahead.map(([place, cost]) => row(place, `${cost ?? "cost unknown"}, ${later}`)),
  ];
  const halt = () =>
    withForce(force, (now) => (route.line ? stay(now) : move(now, { goal: now.place })));
  return [
    told ? calloutOf(told) : h("p", { class: "callout" }, route.message),
    h(
      "div",
      { class: "spread" },
      h("b", {}, capital(arrival(force))),
      button(route.line ? "Cancel this move" : "Halt the journey", halt, { class: "link" }),
    ),
    rows.length > 0 && h("table", { class: "steps", "aria-label": "Steps" }, h("tbody", {}, rows)),
  ];
}

/**
 * @param {Force} force
 * @param {Muster} muster
 * @param {() => void} refresh
 */
export function moving(force, muster, refresh) {
  const mode = modeOf(force);
  const choose = (/** @type {string} */ wanted) =>
    withForce(force, async (now) => {
      const route = now.route;
      modes.set(now.ref, wanted);
      if (route) await move(now, route.goal ? { goal: route.goal } : { path: route.path }, wanted);
      refresh();
    });
  const modeButton = (/** @type {string} */ each) => {
    const state = {
      "aria-pressed": each === mode,
      "data-key": each,
      title: muster.paces[each].words,
    };
    const points = h("small", {}, muster.paces[each].points ?? "cannot");
    return h(
      "button",
      { type: "button", onclick: () => choose(each), ...state },
      capital(each),
      points,
    );
  };
  const way = (/** @type {string} */ words, /** @type {boolean} */ stepwise) => {
    const use = () => {
      byStep = stepwise;
      refresh();
    };
    return button(words, use, { "aria-pressed": byStep === stepwise });
  };
  const { points, words } = muster.paces[mode];
  const hint = byStep ? "Click each province in turn." : "Click a province, however far.";
  const about = `Points: ${words}. The lit provinces are in reach this turn. ${hint}`;
  return [
    h("h3", {}, "Move"),
    h(
      "div",
      { class: "modes", role: "group", "aria-label": "Mode" },
      store.game.modes.map(modeButton),
    ),
    h("div", { class: "modes" }, way("To a goal", false), way("Step by step", true)),
    points && !force.route && h("p", { class: "quiet minor" }, about),
    !points && !muster.stuck && h("p", { class: "callout alarm" }, `It cannot: ${words}.`),
    mode !== store.game.modes[0] && readMore(`${mode} mode`, [mode, capital(mode)]),
    byStep && compass(force),
    ...(itinerary(force) ?? []),
  ];
}
