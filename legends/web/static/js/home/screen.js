/** The home screen: ties the map, its tools and the panel beside it to the order text. */

import { byId, fill, h } from "../dom.js";
import { Chart } from "../map/chart.js";
import { isSame, square } from "../map/figures.js";
import { drawKey, turnStepper } from "../map/tools.js";
import { fillPlace, orderForm, orderMenu } from "../orders/form.js";
import { ask, oneAtATime } from "../server.js";
import { canBeMoved, modeOf, moveTo } from "./moving.js";
import { forcePanel, forcesPanel, provinceFacts, provincePanel, provinceWords } from "./panels.js";
import { reachMarks, routeMarks, stopMarks } from "./routes.js";
import { startSearch } from "./search.js";
import { thingsOf } from "./state.js";

/** @import {Details, Order, Place} from "../types.js" */
/** @import {MapState, Page} from "./state.js" */

/**
 * @param {MapState} state
 * @param {Place} place
 * @param {string | undefined} ref of the sign that was clicked; empty if it stands for several
 */
function pick(state, place, ref) {
  const { store, set, forceOf } = state;
  const force = forceOf(store.chosen);
  const isGoal = ref === undefined || forceOf(ref)?.kind === "town";
  const mover = isGoal && canBeMoved(state, force) ? force : undefined;
  if (state.form) fillPlace(state.form, place);
  else if (mover && !isSame(place, mover.place)) moveTo(state, mover, place);
  else if (ref && state.isPresent() && forceOf(ref)) set({ chosen: ref, province: null });
  else if (mover?.route) moveTo(state, mover, place);
  else set({ chosen: null, province: place });
}

/**
 * @param {MapState} state
 * @param {Place} place
 */
function point(state, place) {
  if (!state.chart.sheets) return;
  const here = thingsOf(state).filter((thing) => isSame(thing.place, place));
  const names = here.slice(0, 4).map(({ label, kind, about, size, walls }) => {
    const more = kind === "lair" ? about : (walls ?? size);
    return more ? `${label}: ${more}` : label;
  });
  const words = ` ${provinceWords(state.chart.sheets, place)} ${names.join("; ")}`;
  const readout = byId("readout");
  if (readout.textContent !== place + words) fill(readout, h("b", {}, `${place}`), words);
}

/**
 * @param {MapState} state
 * @param {Order} [order]
 */
function open(state, order) {
  const [side, done] = [byId("side"), () => close(state)];
  state.form = order ? orderForm(order, done) : orderMenu(state.open, done);
  fill(side, state.form);
  side.scrollTop = 0;
  /** @type {HTMLElement | null} */ (state.form.querySelector("select, input, .entry"))?.focus();
  state.chart.mark("reach", []);
}

/** @param {MapState} state */
function close(state) {
  state.form = null;
  byId("side").scrollTop = 0;
  state.refresh();
}

/** @param {MapState} state */
async function drawPanel(state) {
  const { store, chart } = state;
  if (state.form) return;
  const force = state.isPresent() ? state.forceOf(store.chosen) : undefined;
  /** @type {Details | null} */
  let details = null;
  if (force) {
    const asked = { text: store.foreseen, forces: [force.ref], mode: modeOf(state, force) };
    [details] = await ask("forces", asked);
  } else if (store.province) await chart.sheets?.fetch([...store.province, ...store.province]);
  const place = force ? (force.route?.goal ?? force.end) : store.province;
  const told = place ? await provinceFacts(store.turn, place, Boolean(force)) : [];
  if (state.form || !chart.sheets) return;
  const panel = force
    ? forcePanel(state, force, details)
    : store.province
      ? provincePanel(state, chart.sheets, store.province)
      : forcesPanel(state);
  fill(byId("side"), h("div", { class: "stack" }, ...panel, told));
  chart.mark("reach", reachMarks(store.game.over ? null : details));
  drawMap(state);
}

/** @param {MapState} state */
function drawMap(state) {
  const { store, chart } = state;
  const routed = state.isPresent() ? store.outlook.forces : [];
  const routes = routed.flatMap((force) => [
    ...stopMarks(store, force),
    ...routeMarks(store, force),
  ]);
  chart.stand(thingsOf(state), store.chosen);
  chart.mark("routes", routes);
  byId("map").classList.toggle("aiming", canBeMoved(state, state.forceOf(store.chosen)));
}

/**
 * Brings what is chosen into sight, and above all what the guide points at.
 * @param {MapState} state
 */
function look({ store, chart, forceOf }) {
  const place = forceOf(store.chosen)?.place ?? store.province;
  if (!store.pointed.length) return place && chart.look(place);
  if (byId("map").clientWidth)
    for (const each of [place, store.pointed[0]]) each && chart.reveal(each);
}

/** @param {MapState} state */
async function showTurn(state) {
  const { store } = state;
  fill(byId("turns"), turnStepper(store, state.goToTurn));
  byId("turns").classList.toggle("past", !state.isPresent());
  const signs = await state.chart.show(store.turn);
  if (signs.turn === store.game.turn) store.things = signs.things;
  drawKey(signs);
  await state.refresh();
}

/** @param {Page} page */
export async function startHome(page) {
  const { store, set, watch } = page;
  /** @type {MapState} */
  const state = {
    ...page,
    chart: new Chart(byId("map"), {
      pick: (place, ref) => pick(state, place, ref),
      point: (place) => point(state, place),
    }),
    form: null,
    modes: new Map(),
    byStep: false,
    open: (order) => open(state, order),
    refresh: oneAtATime(() => drawPanel(state)),
  };
  const drawTurn = oneAtATime(() => showTurn(state));
  startSearch(state);
  watch(["turn"], drawTurn);
  watch(["outlook"], () => {
    state.form?.dispatchEvent(new Event("input"));
    return state.form ? drawMap(state) : state.refresh();
  });
  watch(["chosen", "province"], () => {
    setTimeout(() => look(state)); // after any change of screen, since a hidden map has no size
    close(state);
  });
  watch(["pointed"], () => {
    state.chart.mark("pointed", [{ runs: store.pointed.map(square), style: "pointed" }]);
    if (store.pointed.length) look(state);
  });
  addEventListener("hashchange", () => store.pointed.length && setTimeout(() => look(state)));
  byId("home").addEventListener("keydown", (event) => {
    if (event.key === "Escape") state.form ? close(state) : set({ chosen: null, province: null });
  });
  await drawTurn();
}
