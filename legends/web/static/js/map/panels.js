/** What stands beside the map: all the player's forces, one of them, or one province. */

import { facts } from "../blocks.js";
import { button, capital, h, several } from "../dom.js";
import { ordersFor, titleOf } from "../orders/form.js";
import { gauges, hindrance } from "../orders/gauges.js";
import { absence } from "../orders/presence.js";
import { at, forceOf, isPresent, set, store, subjectOf } from "../store.js";
import { canBeMoved, moving } from "./moving.js";
import { sign } from "./signs.js";

/** @import {Force, Muster, Order, Place, Thing} from "../types.js" */
/** @import {Sheets} from "./sheets.js" */
/** @typedef {(order?: Order) => void} Open shows an order's form, or the list of them all */

const FEATURES = ["road", "river", "coast", "barrier", "eased", "hindered"];

const back = () =>
  button("← All forces", () => set({ chosen: null, province: null }), { class: "link" });

/**
 * @param {Sheets} sheets
 * @param {Place} place
 */
export function provinceWords(sheets, place) {
  const province = sheets.at(...place);
  if (!province) return "Unknown.";
  const age = sheets.signs.turn - province.seen;
  const seen = age ? `Last seen in turn ${province.seen}, ${several(age, "turn")} ago` : "In sight";
  const land = [
    sheets.signs.terrains[province.terrain].name,
    ...FEATURES.filter((f) => province[f]),
  ];
  return `${capital(land.join(", "))}. Move cost ${province.cost}. ${seen}.`;
}

/** @param {Thing} thing */
function doing(thing) {
  const force = isPresent() ? forceOf(thing.ref) : undefined;
  if (thing.about !== undefined) return `${thing.kind} at ${at(thing.place)}. ${thing.about}`;
  if (!force?.own) return [[thing.size, thing.kind].join(" ").trim(), thing.owner].join(" · ");
  const goal = force.route && (force.route.goal ?? force.end);
  const state = goal ? `to ${at(goal)}` : force.stuck ? "cannot move" : force.idle && "idle";
  return [at(force.place), several(force.heads, "head"), state, force.duty]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Thing[]} things */
export function entries(things, choose = chooseThing) {
  const entry = (/** @type {Thing} */ thing) =>
    h(
      "button",
      { type: "button", class: "entry", "data-key": thing.ref, onclick: () => choose(thing) },
      sign(thing.kind, thing.relation),
      h("span", { class: "strong" }, thing.label),
      h("small", {}, doing(thing)),
    );
  return h(
    "ul",
    { class: "list" },
    things.map((thing) => h("li", {}, entry(thing))),
  );
}

/** @param {Thing} thing */
export function chooseThing(thing) {
  const own = isPresent() && forceOf(thing.ref);
  set(own ? { chosen: thing.ref, province: null } : { chosen: null, province: thing.place });
}

/**
 * @param {Thing[]} things
 * @param {Open} open
 */
export function forcesPanel(things, open) {
  const own = things.filter((t) => t.relation === "own" || (isPresent() && forceOf(t.ref)));
  const [towns, forces] = [true, false].map((is) => own.filter((t) => (t.kind === "town") === is));
  const news = h("a", { href: "#report" }, `Read the report of turn ${store.turn}`);
  const help = isPresent()
    ? "Choose a force to move it, load it or give it orders. "
    : `This is how things stood after turn ${store.turn}. `;
  const any = isPresent() && button("Any order…", () => open());
  return [
    h("div", { class: "spread" }, h("h2", {}, "Your forces"), any),
    h("p", { class: "quiet minor" }, help, news, "."),
    forces.length > 0 && entries(forces),
    towns.length > 0 && h("h3", {}, "Towns"),
    entries(towns),
    store.use === "play" && isPresent() && !store.game.over && absence(),
  ];
}

/**
 * @param {Sheets} sheets
 * @param {Place} place
 * @param {Thing[]} things
 */
export function provincePanel(sheets, place, things) {
  const fought = sheets.signs.battles.findIndex((each) => at(each) === at(place));
  const sum = sheets.at(...place)?.sum;
  return [
    back(),
    h("h2", {}, `Province ${at(place)}`),
    h("p", {}, provinceWords(sheets, place)),
    sum?.startsWith("(") && h("p", { class: "quiet minor" }, `The cost is ${sum.slice(1, -1)}.`),
    fought >= 0 &&
      h("a", { href: `#report/battle/${fought}` }, "Watch the battle that was fought here"),
    entries(things.filter((thing) => at(thing.place) === at(place))),
  ];
}

/**
 * Reaching a foe starts no fight, which a new player would not guess.
 * @param {Force} force
 * @param {Open} open
 */
function attacks(force, open) {
  const goal = at(force.route?.goal ?? force.end);
  const foes = store.things.filter(
    ({ ref, place, relation }) =>
      ref && at(place) === goal && ["other", "neutral"].includes(relation),
  );
  const order = store.game.orders.find((each) => each.word === "ATTACK");
  const ordered = new RegExp(`^@?\\s*ATTACK\\W+${force.ref}\\b`, "im").test(store.foreseen);
  if (!foes.length || !order || !force.own || ordered) return [];
  const words = `${foes.map((foe) => foe.label).join(", ")}: at ${goal}. Going there is no attack. `;
  return [
    h(
      "p",
      { class: "callout" },
      words,
      button("Attack…", () => open(order), { class: "link" }),
    ),
  ];
}

/**
 * @param {Force} force
 * @param {Muster | null} muster as it sets out; none for a force that is formed after the march
 * @param {Open} open
 * @param {() => void} refresh
 */
export function forcePanel(force, muster, open, refresh) {
  const chips = (/** @type {boolean} */ personal) =>
    ordersFor(force)
      .filter(
        ({ word, parameters }) =>
          word !== "MOVE" && (parameters[0].kind === "character") === personal,
      )
      .map((order) => button(titleOf(order), () => open(order), { title: order.summary }));
  const about = `${capital(force.kind)} at ${at(force.place)} · ${several(force.heads, "head")}`;
  const foreseen = store.outlook.notices
    .filter((notice) => subjectOf(notice)?.ref === force.ref)
    .map(({ urgent, words }) =>
      h("p", { class: urgent ? "callout milestone" : "quiet minor" }, words),
    );
  const loading = h(
    "a",
    { class: "button", href: `#load/${force.ref}`, "data-key": "load" },
    "Load…",
  );
  return [
    back(),
    h(
      "div",
      { class: "spread" },
      h("div", {}, h("h2", {}, force.label), h("p", { class: "quiet" }, about)),
      loading,
    ),
    muster && hindrance(muster),
    ...(muster && canBeMoved(force) ? moving(force, muster, refresh) : []),
    ...attacks(force, open),
    muster && gauges(muster),
    foreseen.length > 0 && h("h3", {}, "Forecast for this turn"),
    ...foreseen,
    h("h3", {}, "Give an order"),
    h(
      "div",
      { class: "row chips" },
      chips(false),
      button("Any order…", () => open()),
    ),
    chips(true).length > 0 && h("h3", {}, "To a character"),
    h("div", { class: "row chips" }, chips(true)),
    muster && h("h3", {}, "Before the march, with your orders"),
    muster && facts(muster.card),
  ];
}
