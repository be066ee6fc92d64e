/** Two forces side by side. Each thing handed across becomes a line of the order text. */

import { button, figure, fill, h } from "../dom.js";
import { ask, oneAtATime } from "../server.js";
import { goTo, store, watch } from "../store.js";
import { calloutOf, momentChooser, titleOf } from "./form.js";
import { gauges, hindrance } from "./gauges.js";
import { amend, inTurn } from "./text.js";

/** @import {Holding, Details, Told} from "../types.js" */

let refresh = async () => {};
watch(["outlook"], () => refresh());

/**
 * @param {HTMLElement} page
 * @param {string} ref
 */
export async function drawLoading(page, ref) {
  let [partner, moment] = ["", "before"];
  const said = h("div", { class: "pinned", "aria-live": "polite" });
  const body = h("div", { class: "stack", tabindex: -1 });
  /** @type {Map<string, string>} counts typed and slots chosen, which outlive a redrawing */
  const counts = new Map();

  /**
   * @param {"compose" | "transfer"} path
   * @param {object} what
   */
  async function give(path, what) {
    const told = await inTurn(() => amend(path, { ...what, moment }, false));
    const refusal = told?.refused && h("p", { class: "alarm" }, "This was not added.");
    fill(said, told && calloutOf(told), refusal);
    return told;
  }

  /**
   * @param {Details} giver
   * @param {Details | null} receiver
   * @param {Holding} thing
   * @param {string} arrow
   */
  function row(giver, receiver, thing, arrow) {
    const key = `${giver.ref} ${thing.label}`;
    const box = h("input", { type: "number", min: 1, placeholder: "all", "data-key": `n ${key}` });
    box.value = counts.get(key) ?? "";
    box.ariaLabel = `How many ${thing.label}`;
    box.oninput = () => counts.set(key, box.value);
    const hand = (/** @type {Details} */ to, slot = 0) => {
      if (!box.reportValidity()) return;
      const count = box.value ? Number(box.value) : thing.count;
      return give("transfer", { giver: giver.ref, receiver: to.ref, thing, count, slot });
    };
    box.onkeydown = (event) => event.key === "Enter" && receiver && hand(receiver);
    const named = { "aria-label": `Move ${thing.label} to ${receiver?.label}`, "data-key": key };
    const slots = Array.from({ length: store.game.slots + 1 }, (_, n) => n + 1)
      .map((n) => (n > store.game.slots ? 0 : n))
      .filter((n) => n !== thing.slot)
      .map((n) => h("option", { value: n }, n ? `to slot ${n}` : "to no slot"));
    const slot = h("select", { "aria-label": `Slot for ${thing.label}` }, slots);
    slot.dataset.key = `slot ${key}`;
    slot.value = counts.get(slot.dataset.key) ?? String(thing.berth);
    slot.onchange = () => counts.set(`slot ${key}`, slot.value);
    const berth = { "aria-label": `Berth ${thing.label}`, "data-key": `berth ${key}` };
    const berthing = thing.kind === "ship" &&
      giver.kind === "fleet" && [
        slot,
        button("Berth", () => hand(giver, Number(slot.value)), berth),
      ];
    const many = thing.kind !== "character";
    return h(
      "li",
      {},
      h("span", {}, many && h("b", {}, `${figure(thing.count)} `), thing.label),
      many && (receiver || berthing) && box,
      berthing,
      receiver && button(arrow, () => hand(receiver), { ...named, class: "across" }),
    );
  }

  /**
   * @param {Details} force
   * @param {Details | null} other
   * @param {string} arrow
   */
  function column(force, other, arrow) {
    const rows = force.holdings.map((thing) => row(force, other, thing, arrow));
    const points = force.paces.normal?.points;
    return h(
      "section",
      { class: "panel stack", "aria-label": force.label },
      h("h2", {}, force.label),
      gauges(force),
      hindrance(force),
      points && h("p", { class: "quiet" }, `Movement points: ${force.paces.normal.words}`),
      !force.own && h("p", { class: "quiet" }, "It is not yours: you can only give to it."),
      h("ul", { class: "list" }, rows),
    );
  }

  /** @param {Details} force */
  function newForce(force) {
    const order = store.game.orders.find((each) => each.forms);
    const people = force.holdings.filter((thing) => thing.leads);
    if (!order || !people.length) return null;
    const [who, kind] = order.parameters;
    const names = people.map((each) => h("option", { value: each.name }, each.label));
    const leader = h("select", {}, names);
    const create = async (/** @type {string} */ choice) => {
      const values = { [who.field]: leader.value, [kind.field]: choice };
      /** @type {Told | null} */
      const told = await give("compose", { word: order.word, values });
      partner = told?.made ?? partner;
      await refresh();
    };
    const ways = kind.choices.map((each) =>
      button(`${titleOf(order)} a ${each}`, () => create(each)),
    );
    return [h("label", {}, "Or a new force, led by", leader), ...ways];
  }

  refresh = oneAtATime(async () => {
    if (!page.isConnected) return;
    const details = () => ask("forces", { text: store.text, forces: [ref, partner], moment });
    /** @type {(Details | null)[]} */
    let [one, other] = await details();
    if (one && !one.beside.some(([each]) => each === partner)) {
      partner = one.beside[0]?.[0] ?? "";
      [one, other] = await details();
    }
    const when = momentChooser(moment);
    when.onchange = () => {
      moment = when.value;
      refresh();
    };
    const beside = (one?.beside ?? []).map(([value, label]) =>
      h("option", { value, selected: value === partner }, label),
    );
    const whom = h("select", { "data-key": "whom" }, beside);
    whom.onchange = () => {
      partner = whom.value;
      refresh();
    };
    const alone = one
      ? `No other force of yours is at ${one.place} then.`
      : "It is not there then.";
    fill(
      body,
      h(
        "div",
        { class: "row choices" },
        h("label", {}, "When", when),
        other && h("label", {}, "With", whom),
        one && newForce(one),
      ),
      h(
        "div",
        { class: "holds" },
        one && column(one, other, "→"),
        other ? column(other, one, "←") : h("p", { class: "panel quiet" }, alone),
      ),
    );
  });

  const [outset] = await ask("forces", { text: store.text, forces: [ref], moment });
  if (!outset) moment = "after"; // it is formed after the march
  const done = button("Back to the map", () => goTo(ref), { class: "primary" });
  fill(page, h("div", { class: "spread" }, h("h2", {}, "Load and unload"), done), body, said);
  await refresh();
  body.focus({ preventScroll: true });
}
