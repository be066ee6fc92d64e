/** Offers the words that may come next in a line, by walking the order's declared parameters. */

import { byId, fill, h } from "../dom.js";
import { store } from "../store.js";
import { optionsFor, slotsFor } from "./options.js";
import { change } from "./text.js";

/** @import {Parameter} from "../types.js" */
/** @import {Option} from "./options.js" */

const MOST = 7;
const ROW = 27;

/** @param {string} line */
export function orderOf(line) {
  const word = /^\s*@?\s*(\w+)/.exec(line)?.[1].toUpperCase() ?? "";
  return store.game.orders.find((order) => order.spellings.includes(word));
}

/**
 * @param {Parameter[]} parameters that are still to come
 * @param {string[]} words that are whole
 * @param {string} begun
 * @returns {Option[]}
 */
function next(parameters, words, begun) {
  const [first, ...rest] = parameters;
  if (!first) return [];
  const go = (/** @type {Parameter[]} */ ahead, left = words) => next(ahead, left, begun);
  const needed = { ...first, optional: false };
  if (first.optional) return [...go([needed, ...rest]), ...go(rest)];
  if (first.keyword) {
    if (!words.length) return [{ value: first.keyword, label: first.label }];
    const matches = words[0].toLowerCase() === first.keyword.toLowerCase();
    return matches ? go([{ ...first, keyword: "" }, ...rest], words.slice(1)) : [];
  }
  if (first.forms) return first.forms.flatMap((form) => go([...form, ...rest]));
  const again = { ...first, optional: true };
  if (first.kind === "repeated") {
    const parts = (first.parts ?? []).map((part) => ({
      ...part,
      optional: part.optional && Boolean(part.keyword),
    }));
    return go([...parts, again, ...rest]);
  }
  if (first.parts) return go([...first.parts, ...rest]);
  if (first.kind === "flag") return go(rest);
  if (!words.length) return offers(first, begun);
  const word = words[0].toLowerCase();
  const listed = first.choices.some((choice) => choice.toLowerCase() === word);
  if (first.kind === "name" || (first.choices.length && !listed && !/^\d+$/.test(word))) return [];
  if (first.kind === "path") return listed ? go([again, ...rest], words.slice(1)) : [];
  if (["place", "market"].includes(first.kind))
    return words.length < 2 ? [] : go(rest, words.slice(2));
  return go(rest, words.slice(1));
}

/**
 * @param {Parameter} parameter
 * @param {string} begun
 * @returns {Option[]}
 */
function offers(parameter, begun) {
  if (parameter.kind === "count") return [{ value: "all", label: "or a number" }];
  if (parameter.kind === "market") {
    return store.game.markets.map(({ place, label }) => ({ value: place.join(" "), label }));
  }
  const [ref, slot] = begun.toUpperCase().split("/");
  if (parameter.slot_field && slot !== undefined) {
    return slotsFor(parameter, ref).map((each) => ({ ...each, value: `${ref}/${each.value}` }));
  }
  const stroke = parameter.kind === "slot" ? "/" : "";
  return optionsFor(parameter).map((each) => ({ ...each, value: each.value + stroke }));
}

/**
 * @param {string} line up to the caret
 * @returns {[string, Option[]]} the word begun, and what it may become
 */
function completions(line) {
  const words = line.replace(/^[\s@]*/, "").split(/[\s,;]+/);
  const begun = words.pop() ?? "";
  const all = words.length
    ? next(orderOf(line)?.parameters ?? [], words.slice(1), begun)
    : store.game.orders.map((order) => ({ value: order.word, label: order.summary }));
  const typed = begun.toLowerCase();
  const byName = (/** @type {Option} */ each) =>
    each.home && /^\D\D/.test(typed) && each.label.toLowerCase().includes(typed);
  const fitting = all.filter((each) => each.value.toLowerCase().startsWith(typed) || byName(each));
  const once = [...new Map(fitting.map((each) => [each.value, each])).values()];
  const isWhole = once.length === 1 && once[0].value.toLowerCase() === typed;
  return [begun, line.includes("#") || isWhole ? [] : once];
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {() => number} lineBottom where the caret's line ends, down from the editor's top
 */
export function startCompletion(area, lineBottom) {
  const list = byId("completions");
  /** @type {Option[]} */
  let options = [];
  let begun = "";
  let active = -1; // none, so that Enter still ends the line

  function draw() {
    const from = Math.max(0, active - MOST + 1);
    const rows = options.slice(from, from + MOST).map((option, offset) => {
      const onmousedown = (/** @type {Event} */ event) => [event.preventDefault(), accept(option)];
      const id = `completion-${from + offset}`;
      const about = option.label !== option.value && ` ${option.label}`;
      return h(
        "div",
        { id, role: "option", "aria-selected": from + offset === active, onmousedown },
        h("code", { class: "strong" }, option.value),
        h("span", { class: "quiet" }, about),
      );
    });
    fill(list, rows);
    list.hidden = !rows.length;
    const [below, height] = [lineBottom() - 30, rows.length * ROW];
    const fits = below + height < area.clientHeight - 14 || below - 26 < height;
    list.style.top = `${fits ? below : below - 26 - height}px`;
    if (active < 0) area.removeAttribute("aria-activedescendant");
    else area.setAttribute("aria-activedescendant", `completion-${active}`);
  }

  function offer(asked = false) {
    const line = area.value.slice(0, area.selectionStart).split("\n").pop() ?? "";
    const atEnd = !/^\S/.test(area.value.slice(area.selectionStart));
    [begun, options] = atEnd && (asked || line.trim()) ? completions(line) : ["", []];
    active = -1;
    draw();
  }

  function close() {
    [options, active] = [[], -1];
    draw();
  }

  /** @param {Option} option */
  function accept({ value }) {
    const caret = area.selectionStart;
    area.setRangeText(
      value.endsWith("/") ? value : `${value} `,
      caret - begun.length,
      caret,
      "end",
    );
    change(area.value, true);
    offer();
  }

  area.setAttribute("aria-autocomplete", "list");
  area.addEventListener("input", () => offer());
  for (const event of ["blur", "click"]) area.addEventListener(event, close);
  area.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.ctrlKey && event.key === " ") offer(true);
    else if (!options.length) return;
    else if (step) {
      active = (Math.max(active, step < 0 ? 0 : -1) + step + options.length) % options.length;
      draw();
    } else if (event.key === "Enter" && active >= 0) accept(options[active]);
    else if (event.key === "Tab" && !event.shiftKey && (begun || active >= 0)) {
      accept(options[Math.max(active, 0)]);
    } else return close();
    event.preventDefault();
  });
}
