/** The home screen: ties the map, its tools and the panel beside it to the order text. */

import { byId, fill, h } from "../dom.js";
import { fillPlace, orderForm, orderMenu } from "../orders/form.js";
import { ask, oneAtATime } from "../server.js";
import { at, forceOf, isPresent, set, store, watch } from "../store.js";
import { Chart } from "./chart.js";
import { gazetteer } from "./gazetteer.js";
import { canBeMoved, modeOf, moveTo } from "./moving.js";
import { forcePanel, forcesPanel, provincePanel, provinceWords } from "./panels.js";
import { reachMarks, routeMarks } from "./routes.js";
import { drawKey, startSearch, turnStepper } from "./tools.js";

/** @import {Muster, Order, Place, Thing} from "../types.js" */

const side = byId("side");
/** @type {Chart} */
let chart;
/** @type {HTMLElement | null} a form, which has the panel to itself while it is open */
let form = null;

/** @returns {Thing[]} with the player's own as the draft leaves them, new forces included */
function things() {
  const known = chart.sheets?.signs.things ?? [];
  if (!isPresent()) return known;
  const own = store.outlook.forces.filter((force) => force.own);
  const refs = new Set(own.map((force) => force.ref));
  const ours = own.map((force) => ({ ...force, relation: /** @type {const} */ ("own") }));
  // One that the draft merges, empties or cedes is no longer the player's to order.
  return [...ours, ...known.filter((thing) => !refs.has(thing.ref) && thing.relation !== "own")];
}

/**
 * @param {Place} place
 * @param {string | undefined} ref of the sign that was clicked; empty if it stands for several
 */
function pick(place, ref) {
  const force = forceOf(store.chosen);
  const isGoal = ref === undefined || forceOf(ref)?.kind === "town";
  if (form) fillPlace(form, place);
  else if (force && canBeMoved(force) && isGoal && at(place) !== at(force.place))
    moveTo(force, place);
  else if (ref && isPresent() && forceOf(ref)) set({ chosen: ref, province: null });
  else if (force?.route && canBeMoved(force) && isGoal) moveTo(force, place);
  else set({ chosen: null, province: place });
}

/** @param {Place} place */
function point(place) {
  if (!chart.sheets) return;
  const here = things().filter((thing) => at(thing.place) === at(place));
  const names = here.slice(0, 4).map(({ label, kind, about, size }) => {
    const more = kind === "lair" ? about : size;
    return more ? `${label}: ${more}` : label;
  });
  const words = ` ${provinceWords(chart.sheets, place)} ${names.join("; ")}`;
  const readout = byId("readout");
  if (readout.textContent !== at(place) + words) fill(readout, h("b", {}, at(place)), words);
}

/** @param {Order} [order] */
function open(order) {
  form = order ? orderForm(order, close) : orderMenu(open, close);
  fill(side, form);
  side.scrollTop = 0;
  /** @type {HTMLElement | null} */ (form.querySelector("select, input, .entry"))?.focus();
  chart.mark("reach", []);
}

function close() {
  form = null;
  side.scrollTop = 0;
  drawPanel();
}

const drawPanel = oneAtATime(async () => {
  const force = isPresent() ? forceOf(store.chosen) : undefined;
  /** @type {Muster | null} */
  let muster = null;
  if (force && !form) {
    const asked = { text: store.foreseen, forces: [force.ref], mode: modeOf(force) };
    [muster] = await ask("muster", asked);
  } else if (store.province) await chart.sheets?.fetch([...store.province, ...store.province]);
  const place = force ? (force.route?.goal ?? force.end) : store.province;
  const told = place && !form ? await gazetteer(place) : [];
  if (form || !chart.sheets) return;
  const panel = force
    ? forcePanel(force, muster, open, drawPanel)
    : store.province
      ? provincePanel(chart.sheets, store.province, things())
      : forcesPanel(things(), open);
  fill(side, h("div", { class: "stack" }, ...panel, told));
  chart.mark("reach", reachMarks(muster));
  drawMap();
});

function drawMap() {
  chart.stand(things(), store.chosen);
  chart.mark("routes", isPresent() ? store.outlook.forces.flatMap(routeMarks) : []);
  byId("map").classList.toggle("aiming", canBeMoved(forceOf(store.chosen)));
}

async function showTurn() {
  fill(byId("turns"), turnStepper());
  byId("turns").classList.toggle("past", !isPresent());
  const signs = await chart.show(store.turn);
  if (signs.turn === store.game.turn) store.things = signs.things;
  drawKey(signs);
  await drawPanel();
}

export async function startMap() {
  chart = new Chart(byId("map"), { pick, point });
  startSearch(things);
  watch(["turn"], showTurn);
  watch(["outlook"], () => {
    form?.dispatchEvent(new Event("input"));
    return form ? drawMap() : drawPanel();
  });
  watch(["chosen", "province"], () => {
    const place = forceOf(store.chosen)?.place ?? store.province;
    // After any change of screen, since a hidden map has no size.
    if (place) setTimeout(() => chart.look(place));
    close();
  });
  byId("home").addEventListener("keydown", (event) => {
    if (event.key === "Escape") form ? close() : set({ chosen: null, province: null });
  });
  await showTurn();
}
