/** What may be given for a declared parameter. Forms and completion offer the same. */

import { figure } from "../dom.js";
import { at, forceOf, store } from "../store.js";

/** @import {Parameter, Place} from "../types.js" */
/** @typedef {{value: string, label: string, home?: string, place?: Place}} Option */

/** @param {{ref: string, label: string, place: Place}} thing */
const ofThing = ({ ref, label, place }) => ({
  value: ref,
  label: `${label} at ${at(place)}`,
  home: ref,
  place,
});

const own = () => store.outlook.forces.filter((force) => force.own);
const forces = () => own().map(ofThing);
const others = () => store.things.filter((thing) => thing.ref && thing.relation !== "own");
const foes = () => others().filter((thing) => thing.relation !== "ally");
const characters = () =>
  store.outlook.forces.flatMap(({ characters, ref, name, place }) =>
    characters.map(([value, who]) => ({ value, label: `${who}, in ${name}`, home: ref, place })),
  );

/** @type {Record<string, () => Option[]>} */
const BY_KIND = {
  character: characters,
  "own-force": forces,
  slot: forces,
  town: () =>
    own()
      .filter((force) => force.kind === "town")
      .map(ofThing),
  "any-force": () => [...forces(), ...others().map(ofThing)],
  foe: () => foes().map(ofThing),
  "foe-town": () =>
    foes()
      .filter((thing) => thing.kind === "town")
      .map(ofThing),
  holder: () => [...forces(), ...characters()],
  "holder-or-slot": () => [...forces(), ...characters()],
  receiver: () => [...forces(), ...characters(), ...others().map(ofThing)],
  player: () =>
    store.game.players
      .filter(([id]) => id !== store.game.player)
      .map(([id, label]) => ({ value: String(id), label })),
};

/**
 * An item or race says how many the chosen force has; and those that are at hand come first.
 * @param {Parameter} parameter
 * @returns {Option[]}
 */
function wordsFor({ kind, choices }) {
  const chosen = forceOf(store.chosen);
  const beside = own().filter((force) => chosen && at(force.place) === at(chosen.place));
  const near = (/** @type {string} */ word) =>
    kind === "race"
      ? beside.reduce((sum, force) => sum + (force.stock[word] ?? 0), 0)
      : Number(kind === "holding" && Boolean(chosen?.stock[word]));
  return [...choices]
    .sort((a, b) => near(b) - near(a))
    .map((value) => {
      const held = chosen?.stock[value];
      return { value, label: held ? `${value} (has ${figure(held)})` : value };
    });
}

/** @param {Parameter} parameter */
export const isId = (parameter) => parameter.kind in BY_KIND;

/**
 * The nearest to the chosen force come first. The server says who can be an order's subject.
 * @param {Parameter} parameter
 * @returns {Option[]}
 */
export function optionsFor(parameter) {
  if (!isId(parameter)) return wordsFor(parameter);
  const chosen = forceOf(store.chosen);
  const late = parameter.kind.startsWith("foe") ? -1000 : 0.1; // a foe is met where the force ends
  const distance = (/** @type {Option} */ { home, place }) => {
    if (!chosen || !place) return 0;
    const from = (/** @type {Place} */ [x, y]) => Math.hypot(x - place[0], y - place[1]);
    return home === chosen.ref
      ? -1
      : Math.min(from(chosen.place), from(chosen.route?.goal ?? chosen.end) + late);
  };
  const order = store.game.orders.find(({ parameters }) => parameters[0] === parameter);
  const offer = order && store.outlook.offers[order.word];
  const able = offer && new Set(offer.to);
  return BY_KIND[parameter.kind]()
    .filter(({ value }) => !able || able.has(value))
    .sort((a, b) => distance(a) - distance(b));
}

/**
 * @param {Parameter} parameter
 * @param {string} ref
 * @returns {Option[]}
 */
export function slotsFor({ least = 1, most = 1 }, ref) {
  const held = forceOf(ref)?.slots ?? {};
  const numbers = Array.from({ length: most }, (_, index) => index + 1).filter((n) => n >= least);
  return numbers.map((n) => ({ value: String(n), label: `slot ${n}: ${held[n] ?? "empty"}` }));
}
