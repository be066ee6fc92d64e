/** The controls for one element and all within it, built from the server's descriptions alone. */

import { button, byId, capital, fill, h } from "../dom.js";
import { labelled, select, whenTyped } from "./controls.js";
import { draft, edit, on } from "./draft.js";

/** @import {Edit, Field, Part} from "./types.js" */
/** @typedef {(edit: Edit) => Promise<unknown>} Reshape makes an edit after which the form is built again */

/** What the game keeps for itself, or few authors need. Any other name is in plain view. */
const RARE = new Set(
  `id-block email missed resettled profit peace-until bought rumour tiding happened heard finders
  finder done held gone charmed stealthy besieged besieging guarding footsore hunger spared arrears
  restless unruly counts-from journey forgo quote dead experience stat special injury thinned
  home-x home-y offer treaty unearned finding`.split(/\s+/),
);

/** @type {Record<string, string>} for elements whose fields do not speak for themselves */
const HINTS = {
  when: "Fill in only what matters: all of it must hold as a turn ends.",
  tell: "{player}, {force} and {place} stand for those of whoever set the event off.",
};

/** @param {string} name */
export const spoken = (name) => capital(name.replaceAll("-", " "));

/**
 * Where the problems of a field, or of a whole element, are written.
 * @type {(node: number, field?: string) => string}
 */
export const problemsId = (node, field = "") => `problems-${node}-${field}`;

/** @type {(node: number, field?: string) => HTMLElement} */
const problemsBox = (node, field) =>
  h("div", { id: problemsId(node, field), class: "problems", "aria-live": "polite" });

/** @type {(field: Field, value: string) => HTMLInputElement | HTMLSelectElement} */
function control(field, value) {
  if (field.type === "flag")
    return h("input", {
      type: "checkbox",
      checked: ["true", "1"].includes(value || `${field.default}`),
    });
  const options = field.options ?? draft.lists[field.list ?? ""];
  if (!options || field.open) {
    const list = field.list && `list-${field.list}`;
    return h("input", { value, list, placeholder: field.default, autocomplete: "off" });
  }
  const usual = options.find(([key]) => key === field.default)?.[1] ?? field.default;
  /** @type {[string, string][]} a value that the file spells another way, or wrongly, is kept */
  const odd = value && !options.some(([key]) => key === value) ? [[value, value]] : [];
  return select([["", usual ? `(${usual})` : ""], ...odd, ...options], value);
}

/** @type {(part: Part, field: Field) => HTMLElement} */
function fieldOf({ node, values }, field) {
  const input = control(field, values[field.name] ?? "");
  input.dataset.key = `${node} ${field.name}`;
  input.setAttribute("aria-describedby", problemsId(node, field.name));
  input.ariaRequired = `${field.required}`;
  const isFlag = field.type === "flag";
  whenTyped(input, (value) => {
    const isUsual = isFlag && value === field.default;
    return edit({ do: "set", node, values: { [field.name]: isUsual ? null : value } });
  });
  const words = field.label;
  const label = isFlag ? h("label", { class: "tick" }, input, words) : labelled(words, input);
  const isWide = field.type === "text" || ["event", "where", "player"].includes(field.list ?? "");
  return h("div", { class: isWide ? "field wide" : "field" }, label, problemsBox(node, field.name));
}

/** @param {Part} part */
function prose({ node, text }) {
  const rows = Math.min(14, 3 + Math.floor(text.length / 50));
  const area = h("textarea", { rows, "aria-label": "Text", "data-key": `${node} text` }, text);
  whenTyped(area, (text) => edit({ do: "set", node, values: {}, text }));
  return h("div", { class: "whole" }, area);
}

/** @type {(part: Part, isOrdered: boolean, reshape: Reshape) => HTMLElement} */
function inner(part, isOrdered, reshape) {
  const { node, tag } = part;
  const label = draft.forms[part.form]?.label ?? spoken(tag);
  /** @type {(words: string, name: string, edit: Edit) => HTMLElement} */
  const action = (words, name, edit) =>
    button(words, () => reshape(edit), {
      class: "link",
      "aria-label": name,
      "data-key": `${node} ${name}`,
    });
  const order = [
    action("↑", `Move this ${tag} up`, { do: "shift", node, by: -1 }),
    action("↓", `Move this ${tag} down`, { do: "shift", node, by: 1 }),
  ];
  const remove = action("Remove", `Remove this ${tag}`, { do: "remove", node });
  return h(
    "fieldset",
    { class: "stack close", "aria-label": label, "data-node": node },
    h("legend", {}, label, isOrdered && order, remove),
    tag in HINTS && h("p", { class: "quiet minor" }, HINTS[tag]),
    fieldsOf(part, reshape),
  );
}

/** @type {Set<number>} the elements whose "More" is open */
const unfolded = new Set();

/**
 * What is rare is folded away, unless it is in use.
 * @type {(part: Part, reshape: Reshape, without?: string[]) => HTMLElement[]}
 */
export function fieldsOf(part, reshape, without = []) {
  const { node } = part;
  const form = draft.forms[part.form] ?? { text: false, fields: [], children: [] };
  const strays = Object.keys(part.values)
    .filter((name) => !form.fields.some((field) => field.name === name))
    .map((name) => ({ name, label: name, type: "text", required: false, default: null }));
  /** @type {Field[]} */
  const fields = [...form.fields, ...strays];
  fields.sort((a, b) => Number(b.name === "name") - Number(a.name === "name"));
  const addable = form.children.filter(
    ({ tag, many }) =>
      !without.includes(tag) && (many || !part.children.some((each) => each.tag === tag)),
  );
  /** @type {(isFolded: boolean) => HTMLElement[]} */
  const both = (isFolded) => {
    const shown = fields.filter(
      ({ name }) => (RARE.has(name) && !(name in part.values)) === isFolded,
    );
    const adders = addable
      .filter(({ tag }) => RARE.has(tag) === isFolded)
      .map(({ tag, form }) => {
        const { label } = draft.forms[form];
        return button(`+ ${label}`, () => reshape({ do: "add", parent: node, tag, values: {} }), {
          "aria-label": `Add ${label.toLowerCase()}`,
          "data-key": `${node} add ${tag}`,
        });
      });
    const inputs = shown.map((field) => fieldOf(part, field));
    return [
      h("div", { class: "fields" }, inputs, !isFolded && form.text && prose(part)),
      h("div", { class: "row adding" }, adders),
    ];
  };
  const [[inputs, adders], folded] = [both(false), both(true)];
  const ontoggle = () => (more.open ? unfolded.add(node) : unfolded.delete(node));
  const more = h("details", { open: unfolded.has(node), ontoggle }, h("summary", {}, "More"));
  more.append(h("div", { class: "stack close" }, folded));
  more.hidden = folded.every((each) => !each.childElementCount);
  adders.hidden = !adders.childElementCount;
  const children = part.children.map((child) =>
    inner(child, part.tag === "event" && !["when", "goal"].includes(child.tag), reshape),
  );
  return [problemsBox(node), inputs, ...children, adders, more];
}

on("lists", () => {
  const lists = Object.entries(draft.lists).map(([name, options]) =>
    h(
      "datalist",
      { id: `list-${name}` },
      options.map(([value, label]) => h("option", { value, label })),
    ),
  );
  fill(byId("lists"), lists);
});
