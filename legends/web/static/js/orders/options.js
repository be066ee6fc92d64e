/** What may be given for a declared parameter. Forms and completion offer the same. */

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
const others = () => store.things.filter((thing) => thing.relation !== "own");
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
  foe: () =>
    others()
      .filter((thing) => thing.relation !== "ally")
      .map(ofThing),
  holder: () => [...forces(), ...characters()],
  "holder-or-slot": () => [...forces(), ...characters()],
  receiver: () => [...forces(), ...characters(), ...others().map(ofThing)],
  player: () =>
    store.game.players
      .filter(([id]) => id !== store.game.player)
      .map(([id, label]) => ({ value: String(id), label })),
};

/** @param {Parameter} parameter */
export const isId = (parameter) => parameter.kind in BY_KIND;

/**
 * The nearest to the chosen force come first.
 * @param {Parameter} parameter
 * @returns {Option[]}
 */
export function optionsFor(parameter) {
  if (!isId(parameter)) return parameter.choices.map((value) => ({ value, label: value }));
  const chosen = forceOf(store.chosen);
  const distance = (/** @type {Option} */ { home, place }) => {
    if (!chosen || !place) return 0;
    const from = (/** @type {Place} */ [x, y]) => Math.hypot(x - place[0], y - place[1]);
    return home === chosen.ref ? -1 : Math.min(from(chosen.place), from(chosen.end) + 0.1);
  };
  return BY_KIND[parameter.kind]().sort((a, b) => distance(a) - distance(b));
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
