/** The players' map, showing the draft, with the tool that is in hand. */

import { byId, fill } from "../dom.js";
import { Chart } from "../map/chart.js";
import { isSame, rectangle, square } from "../map/figures.js";
import { showSheet } from "./controls.js";
import { draft, on } from "./draft.js";

/** @import {Handlers} from "../map/chart.js" */
/** @import {Place} from "../types.js" */
/** @import {Placed} from "./types.js" */

const MOST_MARKED = 200;

/** @type {Map<number, Placed>} */
export const things = new Map();
/** @type {Handlers} the screen's own, and one that is taken up for a moment */
let usual = {};
/** @type {Handlers | null} */
let taken = null;
/** @type {number | null} */
let lit = null;
/** @type {Place | undefined} */
let pointed;

const tool = () => taken ?? usual;

export const chart = new Chart(byId("map"), {
  pick: (place, ref) => tool().pick?.(place, ref),
  grab: (place, ref) => tool().grab?.(place, ref),
  point(place) {
    pointed = place;
    readOut();
    tool().point?.(place);
  },
});

function readOut() {
  const place = pointed;
  if (!place) return;
  const province = chart.sheets?.at(...place);
  const ground = chart.sheets?.signs.terrains[province?.terrain ?? ""]?.name;
  const features = ["road", "river", "barrier"].filter((each) => province?.[each]);
  const problems = draft.check.problems.filter((each) => each.place && isSame(each.place, place));
  const words = [`${place}`, ground, ...features, ...at(place).map((thing) => thing.label)];
  fill(byId("readout"), [...words, problems[0]?.message].filter(Boolean).join(" · "));
}

/** @param {Place} place */
export const at = (place) => [...things.values()].filter((thing) => isSame(thing.place, place));

/** @param {Handlers} handlers */
export function useTool(handlers) {
  usual = handlers;
  putDown();
}

/** @type {(hint: string, handlers: Handlers) => void} */
function takeUp(hint, handlers) {
  showSheet();
  taken = handlers;
  fill(byId("hint"), `${hint} Escape cancels.`);
  byId("map").classList.add("aiming");
  byId("map").focus();
}

export function putDown() {
  taken = null;
  fill(byId("hint"));
  byId("map").classList.remove("aiming");
  chart.mark("aim", []);
}

/** @type {(one: Place, other: Place) => [Place, Place]} north-west and south-east */
export const corners = ([a, b], [c, d]) => [
  [Math.min(a, c), Math.min(b, d)],
  [Math.max(a, c), Math.max(b, d)],
];

/** @type {(one: Place, other: Place) => void} */
export const outlineAim = (one, other) =>
  chart.mark("aim", [{ runs: [rectangle(...corners(one, other))], style: "extent" }]);

/** @type {(hint: string, then: (place: Place) => unknown, point?: (place: Place) => void) => void} */
export function askPlace(hint, then, point) {
  const pick = (/** @type {Place} */ place) => {
    putDown();
    return then(place);
  };
  takeUp(hint, { pick, point });
}

/**
 * A rectangle is dragged out, or its corners are picked one after the other.
 * @type {(then: (corners: [Place, Place]) => unknown) => Handlers}
 */
export function rectangleTool(then) {
  /** @type {(first: Place) => (last: Place) => unknown} */
  const from = (first) => (last) => {
    putDown();
    return then(corners(first, last));
  };
  return {
    pick: (first) =>
      askPlace("Pick the opposite corner.", from(first), (to) => outlineAim(first, to)),
    grab: (first) => ({
      to: (place) => outlineAim(first, place),
      drop: from(first),
      cancel: () => chart.mark("aim", []),
    }),
  };
}

/** @type {(hint: string, then: (corners: [Place, Place]) => unknown) => void} */
export const askRectangle = (hint, then) => takeUp(hint, rectangleTool(then));

function stand() {
  chart.stand([...things.values()], lit === null ? null : `${lit}`);
  const thing = things.get(lit ?? -1);
  const extent = thing && rectangle(...corners(...(thing.corners ?? [thing.place, thing.place])));
  chart.mark("chosen", extent ? [{ runs: [extent], style: "rim" }] : []);
}

/** @param {number | null} node */
export function light(node) {
  if (node === lit) return;
  lit = node;
  stand();
}

async function load() {
  const before = chart.sheets?.signs;
  const signs = await chart.show();
  if (before?.width !== signs.width || before.height !== signs.height) chart.lookAtAll();
  things.clear();
  for (const thing of /** @type {Placed[]} */ (signs.things)) things.set(thing.node, thing);
  stand();
}

on("loaded", load);

on("changed", async (change) => {
  if (change.reload) return load();
  const moved = change.things.filter(
    (thing) => JSON.stringify(thing) !== JSON.stringify(things.get(thing.node)),
  );
  const gone = change.gone.filter((node) => things.delete(node));
  for (const thing of moved) things.set(thing.node, thing);
  if (moved.length || gone.length) stand();
  await chart.repaint(change.cells);
  readOut();
});

on("checked", () => {
  const marks = draft.check.problems.flatMap(({ place, level }) =>
    place ? [{ runs: [square(place)], style: level }] : [],
  );
  chart.mark("problems", marks.slice(0, MOST_MARKED).reverse()); // faults lie on top
  readOut();
});
