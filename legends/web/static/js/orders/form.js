/** A form for any order, made from its declaration, with the line's forecast as it is filled in. */

import { button, capital, fill, h } from "../dom.js";
import { lookUp, readMore } from "../glossary.js";
import { ask, isPassing, oneAtATime, whenBack, wordsOf } from "../server.js";
import { forceOf, store } from "../store.js";
import { verdict } from "./editor.js";
import { fields } from "./fields.js";
import { isId, optionsFor } from "./options.js";
import { amend, inTurn } from "./text.js";

/** @import {Force, Order, Place, Told} from "../types.js" */

/** @type {Record<string, string>} */
const TONES = { done: "good", fault: "alarm", warning: "milestone" };

/** @param {Order} order */
export const titleOf = (order) => capital(order.word.toLowerCase());

/** @param {Order} order */
const summaryOf = (order) => order.summary.replaceAll("`", "");

/** @param {Told} told */
export const calloutOf = (told) =>
  h(
    "div",
    { class: `callout ${TONES[told.state] ?? ""}` },
    h("code", { class: "strong" }, told.text),
    verdict(told).map((words) => h("p", {}, words)),
  );

/**
 * The orders that begin by naming this force, or a character in it.
 * @param {Force} force
 */
export function ordersFor(force) {
  return store.game.orders.filter(({ parameters: [first] }) => {
    return first && isId(first) && optionsFor(first).some((option) => option.home === force.ref);
  });
}

/** @param {string} moment */
export const momentChooser = (moment = "before") =>
  h(
    "select",
    { "data-key": "moment" },
    h("option", { value: "before" }, "Before the march"),
    h("option", { value: "after", selected: moment === "after" }, "After the march"),
  );

/**
 * @param {Order} order
 * @param {() => void} close
 */
export function orderForm(order, close) {
  const inputs = fields(order.parameters);
  const moment = momentChooser();
  const preview = h("div", { "aria-live": "polite" });
  const meanings = h("div", { class: "stack close quiet minor" });
  const standing = h("input", { type: "checkbox" });
  const what = () => ({
    word: order.word,
    values: inputs.read(),
    moment: moment.value,
    standing: standing.checked,
  });
  const attempt = async (when = moment.value) =>
    (await ask("compose", { text: store.text, ...what(), moment: when })).line;
  let isTimed = false;
  moment.addEventListener("input", () => {
    isTimed = true;
  });
  /** Until the player says when, what cannot be done before the march is tried after it. */
  const tried = async () => {
    if (isTimed) return attempt();
    const before = await attempt("before");
    const after = before?.refused && forceOf(store.chosen)?.route && (await attempt("after"));
    if (!isTimed) moment.value = after && !after.refused ? "after" : "before";
    if (moment.value === "after") return after;
    const differs = after && after.message !== before.message;
    return differs ? { ...before, warnings: [`After the march: ${after.message}`] } : before;
  };
  const blank = () =>
    /** @type {HTMLInputElement[]} */ ([
      ...(inputs.element?.querySelectorAll("input, select") ?? []),
    ]).find((box) => box.validity.valueMissing && !box.closest("[hidden]"));
  /** @type {() => Promise<void>} */
  const foresee = oneAtATime(async () => {
    const name = blank()?.labels?.[0]?.firstChild?.textContent;
    if (name) return fill(preview, h("p", { class: "callout" }, `${name} is still to be given.`));
    try {
      const line = await tried();
      fill(preview, line && calloutOf(line));
      fill(meanings, await lookUp(inputs.read()));
    } catch (error) {
      fill(preview, h("p", { class: "callout alarm" }, wordsOf(error)));
      if (isPassing(error)) whenBack(foresee);
    }
  });
  const add = h("button", { class: "primary" }, "Add to my orders");
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (blank()) return blank()?.focus();
    await foresee();
    await inTurn(() => amend("compose", what()));
    close();
  };
  foresee();
  return h(
    "form",
    { class: "stack", "aria-label": titleOf(order), novalidate: true, oninput: foresee, onsubmit },
    h("h2", {}, titleOf(order)),
    h("p", { class: "quiet" }, summaryOf(order)),
    h("label", {}, "When", moment),
    inputs.element,
    h(
      "label",
      { class: "tick" },
      standing,
      h("span", {}, "Repeat it in turns when I send nothing"),
    ),
    meanings,
    readMore(order.word, order.spellings),
    h(
      "div",
      { class: "stack close pinned" },
      preview,
      h("div", { class: "row" }, add, button("Cancel", close)),
    ),
  );
}

/**
 * Puts a province into the form, if it asks for one.
 * @param {HTMLElement} form
 * @param {Place} place
 */
export function fillPlace(form, place) {
  const boxes = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-axis]")]);
  for (const [index, box] of boxes.slice(0, 2).entries()) box.value = String(place[index]);
  if (boxes.length) form.dispatchEvent(new Event("input"));
}

/**
 * @param {(order: Order) => void} open
 * @param {() => void} close
 */
export function orderMenu(open, close) {
  const entry = (/** @type {Order} */ order) => {
    const words = [h("b", {}, titleOf(order)), h("small", {}, summaryOf(order))];
    const choose = button(words, () => open(order), { class: "entry plain" });
    return h("li", {}, choose);
  };
  const head = h("div", { class: "spread" }, h("h2", {}, "Every order"), button("Cancel", close));
  const { offers } = store.outlook;
  const isBarred = (/** @type {Order} */ order) => offers[order.word]?.to.length === 0;
  const need = (/** @type {Order} */ order) =>
    h("li", {}, h("b", {}, titleOf(order)), ` needs ${offers[order.word].needs.join("; ")}.`);
  const [able, barred] = [false, true].map((is) =>
    store.game.orders.filter((order) => isBarred(order) === is),
  );
  return h(
    "div",
    { class: "stack" },
    head,
    h("ul", { class: "list" }, able.map(entry)),
    barred.length > 0 && h("h3", {}, "None of yours can take these now"),
    h("ul", { class: "list quiet minor" }, barred.map(need)),
  );
}
