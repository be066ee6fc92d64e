/** What the draft adds to the map: where the chosen force can go, and where each is going. */

import { h } from "../dom.js";
import { arrow, isSame, rectangle, square } from "../map/figures.js";

/** @import {Force, Details, Place} from "../types.js" */
/** @import {Mark} from "../map/chart.js" */
/** @typedef {import("./state.js").Page["store"]} Store */

/** A shade over all, with a hole for each province that is lit. */
const EVERYWHERE = rectangle([-9e3, -9e3], [9e3, 9e3]);

/**
 * @param {Place[]} places
 * @param {Place[]} others that no rim is drawn against
 */
function rim(places, others = []) {
  const inside = new Set([...places, ...others].map(String));
  return places.flatMap(([x, y]) => {
    const corners = square([x, y]);
    const beyond = [`${x},${y - 1}`, `${x + 1},${y}`, `${x},${y + 1}`, `${x - 1},${y}`];
    return beyond.flatMap((near, side) =>
      inside.has(near) ? [] : [corners.slice(side, side + 2)],
    );
  });
}

/**
 * @param {Details | null} force
 * @returns {Mark[]}
 */
export function reachMarks(force) {
  if (!force?.reach) return [];
  const [known, unknown] = [[force.place, ...force.reach.known], force.reach.unknown];
  return [
    { runs: [EVERYWHERE, ...[...known, ...unknown].map(square)], style: "shade", filled: true },
    { runs: unknown.map(square), style: "shade unknown", filled: true },
    { runs: rim(unknown, known), style: "rim unknown" },
    { runs: rim(known), style: "rim" },
  ];
}

/**
 * @param {Store} store
 * @param {Force} force
 */
export function arrival(store, { route, end }) {
  if (store.outlook.lines.some(({ line, state }) => line === route?.line && state === "fault")) {
    return route?.steps.length ? "stops short" : "cannot set out";
  }
  if (route?.arrival) return `arrives in turn ${route.arrival}`;
  const short = route?.ahead.length || (route?.goal && !isSame(route.goal, end));
  return short ? "arrival unknown" : `arrives in turn ${store.game.turn + 1}`;
}

/**
 * A trade route, straight from stop to stop. The chosen force's stops are numbered from the next.
 * @param {Store} store
 * @param {Force} force
 * @returns {Mark[]}
 */
export function stopMarks(store, { ref, stops }) {
  const places = stops.map(([place]) => place);
  const numbered = (ref === store.chosen ? stops : []).map(([place, title], index) => ({
    place,
    label: h("span", { class: "step stop", title }, `stop ${index + 1}`),
  }));
  return places.length ? [{ runs: [[...places, places[0]]], style: "trade" }, ...numbered] : [];
}

/**
 * @param {Store} store
 * @param {Force} force
 * @returns {Mark[]}
 */
export function routeMarks(store, force) {
  const route = force.route;
  if (!route) return [];
  const gone = [force.place, ...route.steps.map(([place]) => place)];
  const rest =
    route.ahead.length || !route.goal ? route.ahead.map(([place]) => place) : [route.goal];
  const ahead = [gone[gone.length - 1], ...rest];
  const steps = gone.slice(1).flatMap((place, index) => arrow(gone[index], place));
  if (force.ref !== store.chosen) {
    return [
      { runs: steps, style: "route faint" },
      { runs: [ahead], style: "route faint ahead" },
    ];
  }
  /** @type {(place: Place, style: string, words: string) => Mark} */
  const label = (place, style, words) => {
    const isTaken = store.things.some((thing) => isSame(thing.place, place));
    return { place, label: h("span", { class: isTaken ? `${style} aside` : style }, words) };
  };
  return [
    { runs: [gone, ahead], style: "casing" },
    { runs: steps, style: "route" },
    { runs: [ahead], style: "route ahead" },
    ...route.steps.map(([place, cost]) => label(place, "step", cost)),
    ...route.ahead.map(([place, cost]) => label(place, "step ahead", cost ?? "?")),
    label(ahead[ahead.length - 1], "goal", arrival(store, force)),
  ];
}
