/** Small controls that the editor's screens share. */

import { button, byId, fill, h } from "../dom.js";

/** @import {Attributes, Child} from "../dom.js" */
/** @import {Problem} from "./types.js" */

const TYPING_PAUSE = 700;

/** @type {Set<() => unknown>} */
const unsent = new Set();

/** Sends at once whatever is being typed. */
export function finishTyping() {
  for (const send of unsent) send();
}

/**
 * Hands on a control's value when it is left, or when typing pauses.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} control
 * @param {(value: string) => Promise<unknown>} take
 */
export function whenTyped(control, take) {
  const read = () =>
    control.type === "checkbox" ? `${control.matches(":checked")}` : control.value;
  /** @type {string | null} */
  let last = read();
  let timer = 0;
  const send = async () => {
    unsent.delete(send);
    clearTimeout(timer);
    if (read() === last) return;
    last = read();
    await take(last).catch((error) => {
      last = null;
      throw error;
    });
  };
  control.addEventListener("change", send);
  // An undo may have put another value there since the last was sent.
  control.addEventListener("focus", () => {
    if (last !== null && !unsent.has(send)) last = read();
  });
  control.addEventListener("input", () => {
    unsent.add(send);
    clearTimeout(timer);
    timer = setTimeout(send, TYPING_PAUSE);
  });
}

/** @type {(options: [string, string][], value?: string, more?: Attributes) => HTMLSelectElement} */
export const select = (options, value, more = {}) =>
  h(
    "select",
    more,
    options.map(([key, words]) => h("option", { value: key, selected: key === value }, words)),
  );

/** @type {(words: string, control: HTMLElement) => HTMLElement} */
export const labelled = (words, control) => h("label", {}, words, control);

/** @type {(words: string, name: string, value: number | "", more?: Attributes) => HTMLElement} */
export const numbered = (words, name, value, more = {}) =>
  labelled(words, h("input", { type: "number", name, value, required: value !== "", ...more }));

/**
 * A form that hands on its values by name. Numbers come as numbers, and empty ones not at all.
 * @type {(action: string, take: (values: Record<string, any>) => unknown, ...children: Child[]) => HTMLFormElement}
 */
export function asking(action, take, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    /** @type {Record<string, any>} */
    const values = Object.fromEntries(new FormData(form));
    for (const input of form.querySelectorAll("input")) {
      if (input.type === "number") values[input.name] = input.value ? +input.value : undefined;
    }
    return take(values);
  };
  const form = h("form", { class: "stack close", onsubmit }, ...children, h("button", {}, action));
  return form;
}

/** @type {(words: Child, key: string, isOn: boolean, press: () => unknown) => HTMLElement} */
export const toggle = (words, key, isOn, press) =>
  button(words, press, { "aria-pressed": isOn, "data-key": key });

/** @param {Problem} problem */
export const problemLine = ({ level, message }) => h("p", { class: `problem ${level}` }, message);

/** @type {(columns: string[], rows: (string | number)[][]) => HTMLElement} */
export function table(columns, rows) {
  const heads = columns.map((words) => h("th", { scope: "col" }, words));
  const lines = rows.map(([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines));
}

/**
 * Puts these where the map is, or with none brings the map back.
 * @param {Child[]} children
 */
export function showSheet(...children) {
  fill(byId("sheet"), ...children);
  byId("sheet").hidden = !children.length;
  byId("board").hidden = children.length > 0;
}
