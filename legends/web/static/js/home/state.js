/** What the scripts of the player's home screen are handed. */

/** @import * as Shared from "../store.js" */
/** @typedef {Pick<typeof Shared, "store" | "set" | "goToTurn" | "watch" | "forceOf" | "isPresent" | "subjectOf">} Page */
/**
 * @typedef {object} Own
 * @property {import("../map/chart.js").Chart} chart
 * @property {HTMLElement | null} form which has the panel to itself while it is open
 * @property {Map<string, string>} modes chosen for forces that have no route yet
 * @property {boolean} byStep whether a click lays one step, or sets the goal
 * @property {(order?: import("../types.js").Order) => void} open an order's form, or their list
 * @property {() => Promise<void>} refresh draws the panel again
 */
/** @typedef {Page & Own} MapState */

/**
 * All that stands on the map, with the player's own as the draft leaves them.
 * @param {MapState} state
 * @returns {import("../types.js").Thing[]}
 */
export function thingsOf({ chart, store, isPresent }) {
  const known = chart.sheets?.signs.things ?? [];
  if (!isPresent()) return known;
  const own = store.outlook.forces.filter((force) => force.own);
  const refs = new Set(own.map((force) => force.ref));
  const ours = own.map((force) => ({ ...force, relation: /** @type {const} */ ("own") }));
  // One that the draft merges, empties or cedes is no longer the player's to order.
  return [...ours, ...known.filter((thing) => !refs.has(thing.ref) && thing.relation !== "own")];
}
