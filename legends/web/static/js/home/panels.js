/** What stands beside the map: all the player's forces, one of them, or one province. */

import { cell, facts } from "../blocks.js";
import { button, capital, h, several } from "../dom.js";
import { isSame } from "../map/figures.js";
import { sign } from "../map/signs.js";
import { ordersFor, titleOf } from "../orders/form.js";
import { gauges, hindrance } from "../orders/gauges.js";
import { absence } from "../orders/presence.js";
import { reportOf } from "../reports.js";
import { canBeMoved, MOVE, moving } from "./moving.js";
import { thingsOf } from "./state.js";
import { bestTrades } from "./trades.js";

/** @import {Block, Row} from "../blocks.js" */
/** @import {Sheets} from "../map/sheets.js" */
/** @import {Details, Force, Place, Thing} from "../types.js" */
/** @import {MapState} from "./state.js" */

const TOLD_ALREADY = ["forces", "sighted"];

/**
 * One row of a table as a list of terms, without its place.
 * @param {{title: string}[]} columns
 * @param {Row} row
 */
function terms(columns, row) {
  const term = (/** @type {Row[0]} */ content, /** @type {number} */ n) =>
    n > 0 && content !== "" ? [h("dt", {}, columns[n].title), h("dd", {}, cell(content))] : [];
  return h("dl", { class: "terms" }, row.flatMap(term));
}

/**
 * What the report's tables say of one province: its market, its supply, its lair and so on.
 * @param {number} turn
 * @param {import("../types.js").Place} place
 * @param {boolean} isForForce whose supply is its own, and not that of whoever stood there
 */
export async function provinceFacts(turn, place, isForForce) {
  const { sections } = await reportOf(turn);
  const leftOut = isForForce ? [...TOLD_ALREADY, "supply"] : TOLD_ALREADY;
  /** @type {(table: Block) => HTMLElement[]} */
  const rowsOf = ({ columns, rows }) => {
    let band = ""; // such as whose town it is
    return rows.flatMap((/** @type {Row | {words: string}} */ row) => {
      if (!Array.isArray(row)) band = row.words;
      if (!Array.isArray(row) || row[0] !== `${place}`) return [];
      return band ? [h("p", {}, band), terms(columns, row)] : [terms(columns, row)];
    });
  };
  return sections.flatMap(({ kind, title, aside, blocks }) => {
    const rows = blocks.filter((block) => block.type === "table").flatMap(rowsOf);
    if (!rows.length || leftOut.includes(kind)) return [];
    const note = kind === "markets" && h("p", { class: "quiet minor" }, aside);
    return [h("h3", {}, `${title}, at ${place}`), note, ...rows];
  });
}

const LATE = "It comes into being after the march, so it stays here in this turn.";
const FEATURES = ["road", "river", "coast", "barrier", "eased", "hindered"];

/** @param {MapState} state */
const back = ({ set }) =>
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
  const guards = province.guards && ` On guard: ${province.guards}.`;
  return `${capital(land.join(", "))}. Move cost ${province.cost}. ${seen}.${guards}`;
}

/**
 * @param {MapState} state
 * @param {Thing} thing
 */
function doing({ forceOf, isPresent }, thing) {
  const force = isPresent() ? forceOf(thing.ref) : undefined;
  if (thing.about !== undefined) return `${thing.kind} at ${thing.place}. ${thing.about}`;
  const what = [thing.size, thing.kind].join(" ").trim();
  if (!force?.own) return [what, thing.walls, thing.owner].filter(Boolean).join(" · ");
  const goal = force.route && (force.route.goal ?? force.end);
  const state = goal ? `to ${goal}` : force.stuck ? "cannot move" : force.idle && "idle";
  const duty = force.stops.length ? "on a trade route" : force.duty;
  return [`${force.place}`, several(force.heads, "head"), state, duty].filter(Boolean).join(" · ");
}

/**
 * @param {MapState} state
 * @param {Thing} thing
 * @param {(thing: Thing) => void} choose
 */
export const entry = (state, thing, choose = () => chooseThing(state, thing)) =>
  h(
    "button",
    { type: "button", class: "entry", "data-key": thing.ref, onclick: () => choose(thing) },
    sign(thing.kind, thing.relation),
    h("span", { class: "strong" }, thing.label),
    h("small", {}, doing(state, thing)),
  );

/** @type {(state: MapState, things: Thing[]) => HTMLElement} */
const entries = (state, things) =>
  h(
    "ul",
    { class: "list" },
    things.map((thing) => h("li", {}, entry(state, thing))),
  );

/**
 * @param {MapState} state
 * @param {Thing} thing
 */
export function chooseThing({ set, forceOf, isPresent }, thing) {
  const own = isPresent() && forceOf(thing.ref);
  set(own ? { chosen: thing.ref, province: null } : { chosen: null, province: thing.place });
}

/** @param {MapState} state */
export function forcesPanel(state) {
  const { store, forceOf, isPresent, open } = state;
  const own = thingsOf(state).filter(
    (t) => t.relation === "own" || (isPresent() && forceOf(t.ref)),
  );
  const [towns, forces] = [true, false].map((is) => own.filter((t) => (t.kind === "town") === is));
  const news = h("a", { href: "#report" }, `Read the report of turn ${store.turn}`);
  const takesOrders = isPresent() && !store.game.over;
  const help = takesOrders
    ? "Choose a force to move it, load it or give it orders. "
    : `This is how things stood after turn ${store.turn}. `;
  const any = takesOrders && button("Any order…", () => open());
  return [
    h("div", { class: "spread" }, h("h2", {}, "Your forces"), any),
    h("p", { class: "quiet minor" }, help, news, "."),
    forces.length > 0 && entries(state, forces),
    towns.length > 0 && h("h3", {}, "Towns"),
    entries(state, towns),
    isPresent() && bestTrades(state),
    store.use === "play" && takesOrders && absence(),
  ];
}

/**
 * @param {MapState} state
 * @param {Sheets} sheets
 * @param {Place} place
 */
export function provincePanel(state, sheets, place) {
  const fought = sheets.signs.battles.findIndex((each) => isSame(each, place));
  const here = thingsOf(state).filter((thing) => isSame(thing.place, place));
  const sum = sheets.at(...place)?.sum;
  return [
    back(state),
    h("h2", {}, `Province ${place}`),
    h("p", {}, provinceWords(sheets, place)),
    sum?.startsWith("(") && h("p", { class: "quiet minor" }, `The cost is ${sum.slice(1, -1)}.`),
    fought >= 0 &&
      h("a", { href: `#report/battle/${fought}` }, "Watch the battle that was fought here"),
    entries(state, here),
    ...(state.isPresent() ? state.store.game.findings : [])
      .filter(([at]) => isSame(at, place))
      .map(([, words]) => h("p", { class: "callout" }, words)),
  ];
}

/**
 * @param {MapState} state
 * @param {Force} force
 */
function attackHint({ store, open }, force) {
  const hint = store.outlook.attacks[force.ref];
  const order = store.game.orders.find((each) => each.word === hint?.order);
  if (!order) return null;
  const give = button(`${titleOf(order)}…`, () => open(order), { class: "link" });
  return h("p", { class: "callout" }, `${hint.words} `, give);
}

/**
 * @param {MapState} state
 * @param {Force} force
 */
function supply({ store }, force) {
  const { columns, camps } = store.outlook.supply;
  const row = camps.find((camp) => camp.forces.includes(force.ref))?.row;
  if (!row) return null;
  const title = h("h3", {}, `Supply after this turn, at ${force.end}`);
  return h("div", { class: "stack close supply" }, title, terms(columns, row));
}

/**
 * @param {MapState} state
 * @param {Force} force
 * @param {Details | null} details as it sets out; none for a force that is formed after the march
 */
export function forcePanel(state, force, details) {
  const { store, subjectOf, open } = state;
  const chips = (/** @type {boolean} */ personal) =>
    ordersFor(force)
      .filter(
        ({ word, parameters }) =>
          word !== MOVE && (parameters[0].kind === "character") === personal,
      )
      .map((order) => button(titleOf(order), () => open(order), { title: order.summary }));
  const about = `${capital(force.kind)} at ${force.place} · ${several(force.heads, "head")}`;
  const name = h("div", {}, h("h2", {}, force.label), h("p", { class: "quiet" }, about));
  if (store.game.over) return [back(state), name, details && facts(details.card)];
  const foreseen = store.outlook.notices
    .filter((notice) => subjectOf(notice)?.ref === force.ref)
    .map(({ urgent, words }) =>
      h("p", { class: urgent ? "callout milestone" : "quiet minor" }, words),
    );
  const loading = { class: "button", href: `#load/${force.ref}`, "data-key": "load" };
  return [
    back(state),
    h("div", { class: "spread" }, name, h("a", loading, "Load…")),
    details && hindrance(details),
    ...(details && canBeMoved(state, force) ? moving(state, force, details) : []),
    !details && h("p", { class: "quiet minor" }, LATE),
    attackHint(state, force),
    details && gauges(details),
    foreseen.length > 0 && h("h3", {}, "Forecast for this turn"),
    ...foreseen,
    supply(state, force),
    h("h3", {}, "Give an order"),
    h(
      "div",
      { class: "row chips" },
      chips(false),
      button("Any order…", () => open()),
    ),
    bestTrades(state, force),
    chips(true).length > 0 && h("h3", {}, "To a character"),
    h("div", { class: "row chips" }, chips(true)),
    details && h("h3", {}, "Before the march, with your orders"),
    details && facts(details.card),
  ];
}
