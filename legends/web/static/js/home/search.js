/** The search box over the map. What it finds can be shown, or made the chosen force's goal. */

import { button, byId, fill, h } from "../dom.js";
import { isSame } from "../map/figures.js";
import { canBeMoved, sendTo } from "./moving.js";
import { chooseThing, entry } from "./panels.js";
import { thingsOf } from "./state.js";

/** @import {Place, Thing} from "../types.js" */
/** @import {MapState} from "./state.js" */

const MOST_FOUND = 8;

/** @param {string} words */
const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/**
 * @param {MapState} state
 * @param {string} wanted
 * @returns {[Thing[], string]} what is found, and what to say if that is nothing
 */
function search(state, wanted) {
  const [, x, y] = /^(-?\d+)[ ,]+(-?\d+)$/.exec(wanted) ?? [];
  if (x) {
    const place = /** @type {Place} */ ([Number(x), Number(y)]);
    const { width, height } = state.chart.sheets?.signs ?? {};
    /** @type {Thing} */
    const found = {
      ref: "",
      name: "",
      label: `${place}`,
      kind: "province",
      relation: "neutral",
      place,
    };
    const off = `${place} is off the map, which runs from 1,1 to ${width},${height}.`;
    return [state.chart.holds(place) ? [found] : [], off];
  }
  const crew = new Map(state.store.outlook.forces.map((f) => [f.ref, f.characters.join()]));
  const names = (/** @type {Thing} */ t) =>
    plain([t.label, crew.get(t.ref), t.owner, t.kind].join(" "));
  const rank = (/** @type {Thing} */ t) =>
    t.ref.toLowerCase() === wanted ? 0 : plain(t.label).includes(wanted) ? 1 : 2;
  const fitting = thingsOf(state).filter((thing) => wanted && names(thing).includes(wanted));
  const best = fitting.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_FOUND);
  return [best, "Nothing that you know of is called that."];
}

/** @param {MapState} state */
export function startSearch(state) {
  const words = "Find a name, an id or x,y";
  const box = h("input", { type: "search", placeholder: words, "aria-label": words });
  const list = h("div", { "aria-live": "polite" });
  const clear = () => {
    box.value = "";
    fill(list);
    byId("map").focus();
  };
  const take = (/** @type {Thing} */ thing) => {
    clear();
    chooseThing(state, thing);
  };
  const row = (/** @type {Thing} */ thing) => {
    const force = state.forceOf(state.store.chosen);
    const mover = force && canBeMoved(state, force) && !isSame(force.place, thing.place) && force;
    const send = () => {
      clear();
      return mover && sendTo(state, mover, thing.place);
    };
    const sending = mover && button(`Send ${mover.ref} there`, send, { class: "link send" });
    return h("li", {}, entry(state, thing, take), sending);
  };
  box.oninput = () => {
    const [found, why] = search(state, plain(box.value));
    const none = box.value.trim() !== "" && h("p", { class: "callout" }, why);
    fill(list, found.length ? h("ul", { class: "list" }, found.map(row)) : none);
  };
  box.onkeydown = (event) => {
    const [first] = event.key === "Enter" ? search(state, plain(box.value))[0] : [];
    if (first) take(first);
  };
  fill(byId("search"), box, list);
}
