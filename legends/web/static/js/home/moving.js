/** Choosing a mode and a way for the chosen force. The server writes the MOVE and forecasts it. */

import { tell } from "../alerts.js";
import { button, capital, h } from "../dom.js";
import { readMore } from "../glossary.js";
import { isSame } from "../map/figures.js";
import { placeChooser } from "../orders/fields.js";
import { calloutOf } from "../orders/form.js";
import { amend, inTurn, removeLine } from "../orders/text.js";
import { arrival } from "./routes.js";
import { thingsOf } from "./state.js";

/** @import {Force, Details, Place} from "../types.js" */
/** @import {MapState} from "./state.js" */

/** The order that these controls write, in place of a form. */
export const MOVE = "MOVE";
const COMPASS = ["NW", "N", "NE", "W", "", "E", "SW", "S", "SE"];

/** @type {(state: MapState, force: Force | undefined) => boolean} */
export const canBeMoved = ({ store, isPresent }, force) =>
  Boolean(force?.own && store.outlook.offers[MOVE].to.includes(force.ref)) &&
  isPresent() &&
  !store.game.over;

/** @type {(state: MapState, force: Force) => string} */
export const modeOf = ({ store, modes }, force) =>
  force.route?.mode ?? modes.get(force.ref) ?? store.game.modes[0];

/**
 * @param {MapState} state
 * @param {Force} force
 * @param {{goal: Place} | {path: string[]}} way
 */
async function move(state, force, way, mode = modeOf(state, force)) {
  state.modes.set(force.ref, mode);
  await amend("compose", { word: MOVE, values: { force: force.ref, mode, ...way } });
  if ("goal" in way) state.chart.reveal(way.goal);
}

/** @type {(state: MapState, from: Place, to: Place) => string | undefined} */
const heading = ({ store }, from, to) =>
  Object.entries(store.game.directions).find(([, [east, south]]) =>
    isSame([from[0] + east, from[1] + south], to),
  )?.[0];

/**
 * The steps laid so far, and where they end. A route to a goal gives those of this turn.
 * @param {MapState} state
 * @param {Force} force
 */
function laid(state, { route, place }) {
  const places = [place, ...(route?.steps ?? []).map(([each]) => each)];
  const walked = places.slice(1).map((each, index) => heading(state, places[index], each) ?? "");
  const path = route?.path.length ? route.path : walked;
  const offsets = path.map((direction) => state.store.game.directions[direction]);
  const end = offsets.reduce(([x, y], [east, south]) => [x + east, y + south], place);
  return { path, end };
}

/**
 * Works on the force as the clicks before this one have left it.
 * @param {MapState} state
 * @param {Force} force
 * @param {(force: Force) => unknown} work
 */
const withForce = (state, force, work) => inTurn(() => work(state.forceOf(force.ref) ?? force));

/** @param {Force} force */
const stay = (force) => force.route?.line && removeLine(force.route.line);

/** @type {(state: MapState, chosen: Force, goal: Place) => Promise<unknown>} */
export const sendTo = (state, chosen, goal) =>
  withForce(state, chosen, (force) => isSame(goal, force.place) || move(state, force, { goal }));

/**
 * A click on the map sets the goal, or lays one more step.
 * @param {MapState} state
 * @param {Force} chosen
 * @param {Place} place
 */
export function moveTo(state, chosen, place) {
  if (!state.byStep) return sendTo(state, chosen, place);
  return withForce(state, chosen, (force) => {
    const { path, end } = laid(state, force);
    const step = heading(state, end, place);
    return step
      ? move(state, force, { path: [...path, step] })
      : tell(`Pick a province next to ${end}.`);
  });
}

/**
 * @param {MapState} state
 * @param {Force} chosen
 */
function compass(state, chosen) {
  const key = (/** @type {string} */ step) => {
    const lay = (/** @type {Force} */ force) => {
      const before = laid(state, force).path;
      const path = step ? [...before, step] : before.slice(0, -1);
      return path.length ? move(state, force, { path }) : stay(force);
    };
    return button(step || "Back", () => withForce(state, chosen, lay), { "data-repeats": true });
  };
  return h(
    "div",
    { class: "compass", role: "group", "aria-label": "Lay a step" },
    COMPASS.map(key),
  );
}

/**
 * @param {MapState} state
 * @param {Force} force
 */
function goalByName(state, force) {
  const elsewhere = thingsOf(state).filter((thing) => !isSame(thing.place, force.place));
  const take = (/** @type {Place} */ goal) => sendTo(state, force, goal);
  return placeChooser("Goal by name", elsewhere, take, force.route?.goal);
}

/**
 * @param {MapState} state
 * @param {Force} force
 */
function itinerary(state, force) {
  const route = force.route;
  if (!route) return null;
  const told = state.store.outlook.lines.find((each) => each.line === route.line);
  const row = (/** @type {Place} */ place, /** @type {string} */ words) =>
    h("tr", {}, h("th", { scope: "row" }, `${place}`), h("td", {}, words));
  const later = route.arrival ? "in a later turn" : "not reached in the forecast";
  const rows = [
    ...route.steps.map(([place, , sum]) => row(place, sum)),
    ...route.ahead.map(([place, cost]) => row(place, `${cost ?? "cost unknown"}, ${later}`)),
  ];
  const what = force.stops.length ? "trade route" : "journey";
  const halt = () =>
    withForce(state, force, (now) =>
      route.line ? stay(now) : move(state, now, { goal: now.place }),
    );
  return [
    told ? calloutOf(told) : h("p", { class: "callout" }, route.message),
    h(
      "div",
      { class: "spread" },
      h("b", {}, capital(arrival(state.store, force))),
      button(route.line ? "Cancel this move" : `Halt the ${what}`, halt, { class: "link" }),
    ),
    force.stops.length > 0 &&
      h(
        "ol",
        { "aria-label": "Trade route" },
        force.stops.map(([, words]) => h("li", {}, capital(words))),
      ),
    rows.length > 0 && h("table", { class: "steps", "aria-label": "Steps" }, h("tbody", {}, rows)),
  ];
}

/**
 * @param {MapState} state
 * @param {Force} force
 * @param {Details} details
 */
export function moving(state, force, details) {
  const { store, modes, byStep, refresh } = state;
  const mode = modeOf(state, force);
  const choose = (/** @type {string} */ wanted) =>
    withForce(state, force, async (now) => {
      const route = now.route;
      modes.set(now.ref, wanted);
      if (route)
        await move(state, now, route.goal ? { goal: route.goal } : { path: route.path }, wanted);
      refresh();
    });
  const modeButton = (/** @type {string} */ each) => {
    const marks = {
      "aria-pressed": each === mode,
      "data-key": each,
      title: details.paces[each].words,
    };
    const points = h("small", {}, details.paces[each].points ?? "cannot");
    return button([capital(each), points], () => choose(each), marks);
  };
  const way = (/** @type {string} */ words, /** @type {boolean} */ stepwise) => {
    const use = () => {
      state.byStep = stepwise;
      refresh();
    };
    return button(words, use, { "aria-pressed": byStep === stepwise });
  };
  const { points, words } = details.paces[mode];
  const hint = byStep ? "Click each province in turn." : "Click a province, however far.";
  const lit =
    "The lit provinces are in reach this turn. The half-lit are unknown, or past a guard.";
  const about = `Points: ${words}. ${lit} ${hint}`;
  return [
    h("h3", {}, "Move"),
    force.stops.length > 0 &&
      h("p", { class: "quiet minor" }, "It is on a trade route, which a new move would end."),
    h(
      "div",
      { class: "modes", role: "group", "aria-label": "Mode" },
      store.game.modes.map(modeButton),
    ),
    h("div", { class: "modes" }, way("To a goal", false), way("Step by step", true)),
    points && !force.route && h("p", { class: "quiet minor" }, about),
    !points && !details.stuck && h("p", { class: "callout alarm" }, `It cannot: ${words}.`),
    mode !== store.game.modes[0] && readMore(`${mode} mode`, [mode, capital(mode)]),
    byStep ? compass(state, force) : goalByName(state, force),
    ...(itinerary(state, force) ?? []),
  ];
}
