/** The controls for each kind of declared parameter. A kind that is not known here gets a box. */

import { button, capital, fill, h } from "../dom.js";
import { forceOf, store } from "../store.js";
import { isId, optionsFor, slotsFor } from "./options.js";

/** @import {Parameter, Place, Thing} from "../types.js" */
/** @import {Option} from "./options.js" */
/** @typedef {Record<string, any>} Values */
/** @typedef {{element: HTMLElement | null, read: () => Values}} Field */
/** @typedef {Set<string>} Taken the ids that earlier fields began with */

/** @param {Parameter} p */
const title = (p) =>
  capital((isId(p) && p.what ? p.what : p.keyword.toLowerCase() || p.label || p.field).trim())
    .replace(/^The (.)|'s (id|number)$/g, (_, first) => first?.toUpperCase() ?? "")
    .replace(/^To$/, "Goal")
    .replaceAll("-", " ");

/**
 * The parameters, for a form that begins with some of its values filled in.
 * @param {Parameter[]} parameters
 * @param {Values} values
 */
export const startingWith = (parameters, values) =>
  parameters.map((p) => (p.field in values ? { ...p, start: values[p.field] } : p));

/** @param {Option[]} options */
const optionsOf = (options) =>
  options.map((each) => h("option", { value: each.value }, each.label));

/**
 * @param {Parameter} p
 * @param {HTMLElement} control
 */
const labelled = (p, control) =>
  h("label", {}, title(p) + (p.optional ? " (optional)" : ""), control);

/** @param {HTMLElement} element */
const changed = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));

/**
 * @param {Parameter} p
 * @param {Taken} taken
 */
function chooser(p, taken) {
  const options = optionsFor(p);
  const blank = p.optional || !options.length;
  const none = !p.optional ? "you know of none" : p.kind === "foe" ? "whoever is there" : "none";
  const select = h("select", {}, blank && h("option", { value: "" }, none), optionsOf(options));
  const fresh = options.find((each) => !taken.has(each.value));
  const chosen = forceOf(store.chosen);
  const isMet = p.kind === "foe" && `${fresh?.place}` === `${chosen?.route?.goal ?? chosen?.end}`;
  if (isId(p) && fresh && (!blank || isMet)) select.value = fresh.value;
  if (p.start) select.value = p.start;
  taken.add(select.value);
  return select;
}

/**
 * A list of the provinces that hold these things, by their names.
 * @param {string} words
 * @param {Thing[]} things
 * @param {(place: Place) => unknown} take
 * @param {Place | null} [taken]
 */
export function placeChooser(words, things, take, taken) {
  // Each province is listed once, under the name of the chief thing in it.
  const rank = (/** @type {Thing} */ { kind }) => ["region", "place", "lair", "town"].indexOf(kind);
  const ranked = [...things].sort((a, b) => rank(a) - rank(b));
  const named = [...new Map(ranked.map((thing) => [`${thing.place}`, thing])).values()];
  named.sort((a, b) => a.label.localeCompare(b.label));
  const option = (/** @type {Thing} */ { label, place }) =>
    h("option", { selected: `${place}` === `${taken}` }, `${label} at ${place}`);
  const onchange = () => select.selectedIndex > 0 && take(named[select.selectedIndex - 1].place);
  /** @type {HTMLSelectElement} */
  const select = h("select", { "data-key": words, onchange }, h("option"), named.map(option));
  return named.length ? h("label", {}, words, select) : null;
}

/** @type {Record<string, (p: Parameter, taken: Taken) => Field>} */
const BY_KIND = {
  either(p, taken) {
    const forms = p.forms ?? [];
    const name = (/** @type {Parameter[]} */ [first]) =>
      forms.filter((form) => form[0].field === first.field).length > 1
        ? first.choices.join(", ")
        : title(first).replace(/ \[.*/, "s");
    const names = forms.map((form, index) => ({ value: String(index), label: name(form) }));
    const select = h("select", {}, optionsOf(names));
    const built = forms.map((form) => fields(form, new Set(taken)));
    const body = h("div", {}, built[0].element);
    select.addEventListener("input", () => fill(body, built[select.selectedIndex].element));
    const element = h("div", { class: "stack" }, h("label", {}, "Which", select), body);
    return { element, read: () => built[select.selectedIndex].read() };
  },
  "any-order": (p, taken) => fields(p.parts ?? [], taken),
  repeated: (p, taken) => repeated(p, p.parts ?? [], taken),
  path: (p, taken) => repeated(p, [{ ...p, kind: "choice", label: "direction" }], taken),
  flag(p) {
    if (!p.optional) return { element: null, read: () => ({ [p.field]: true }) };
    const box = h("input", { type: "checkbox" });
    const element = h("label", { class: "tick" }, box, title(p).replace(/^None$/, "End it"));
    return { element, read: () => ({ [p.field]: box.checked }) };
  },
  count(p) {
    const checked = p.start === null;
    const number = h("input", { type: "number", min: 0, value: 1, disabled: checked });
    const oninput = () => number.toggleAttribute("disabled");
    const all = h("input", { type: "checkbox", checked, oninput });
    const tick = h("label", { class: "tick" }, all, "all");
    const element = h("div", { class: "pair" }, labelled(p, number), tick);
    return { element, read: () => ({ [p.field]: all.checked ? null : number.value }) };
  },
  place(p) {
    const start = store.province ?? forceOf(store.chosen)?.place ?? [1, 1];
    const [x, y] = ["x", "y"].map((axis, index) =>
      h("input", {
        type: "number",
        min: 1,
        value: start[index],
        "data-axis": axis,
        "aria-label": axis,
      }),
    );
    const legend = h("legend", {}, "Province (or click the map)");
    const byName = placeChooser("Or by name", store.things, (place) => {
      [x.value, y.value] = place.map(String);
      changed(x);
    });
    const pair = h("div", { class: "pair" }, x, y);
    const element = h("fieldset", { class: "stack close" }, legend, pair, byName);
    return { element, read: () => ({ [p.field]: [x.value, y.value] }) };
  },
  number(p) {
    const value = p.optional ? null : Math.max(p.least ?? 0, 1);
    const box = h("input", { type: "number", min: p.least, max: p.most, value });
    return { element: labelled(p, box), read: () => ({ [p.field]: box.value }) };
  },
  price(p) {
    const box = h("input", { type: "number", min: 0, placeholder: "if it pays" });
    const element = h("label", {}, "Worst price", box);
    return { element, read: () => ({ [p.field]: box.value }) };
  },
  market(p, taken) {
    const options = store.game.markets.map(({ label, place }) => ({
      value: `${place}`,
      label: `${label} at ${place}`,
    }));
    const select = h("select", { required: true }, optionsOf(options));
    const fresh = [`${forceOf(store.chosen)?.place}`, ...options.map((each) => each.value)].find(
      (value) => !taken.has(value) && options.some((each) => each.value === value),
    );
    select.value = `${p.start ?? fresh ?? select.value}`;
    taken.add(select.value);
    const element = h("label", {}, "Market", select);
    return { element, read: () => ({ [p.field]: select.value.split(",") }) };
  },
  "own-slot"(p) {
    const select = h("select", {}, optionsOf(slotsFor(p, store.chosen ?? "")));
    select.value = Object.keys(forceOf(store.chosen)?.slots ?? {})[0] ?? select.value;
    return { element: labelled(p, select), read: () => ({ [p.field]: select.value }) };
  },
  player(p) {
    // Any player may be named, met or not.
    const id = `players-${p.field}`;
    const box = h("input", { list: id, inputmode: "numeric", autocomplete: "off", required: true });
    const known = h("datalist", { id }, optionsOf(optionsFor(p)));
    const element = h("div", {}, h("label", {}, "Player's number", box), known);
    return { element, read: () => ({ [p.field]: box.value }) };
  },
};

/**
 * @param {Parameter} p
 * @param {Taken} taken
 * @returns {Field}
 */
function slotted(p, taken) {
  const [holder, slot] = [chooser(p, taken), h("select", { "aria-label": `${title(p)}: number` })];
  const offer = () => {
    const whole = p.kind !== "slot" && h("option", { value: "" }, "no particular slot");
    fill(slot, whole, forceOf(holder.value) ? optionsOf(slotsFor(p, holder.value)) : []);
    const held = Object.keys(forceOf(holder.value)?.slots ?? {});
    if (!whole && held.length) slot.value = held[0];
  };
  holder.addEventListener("input", offer);
  offer();
  const named = p.kind === "slot" ? p : { ...p, what: p.what.replace("the slot", "whose") };
  return {
    element: h("div", { class: "stack close" }, labelled(named, holder), slot),
    read: () => ({ [p.field]: holder.value, [p.slot_field ?? ""]: slot.value || null }),
  };
}

/**
 * @param {Parameter} p
 * @param {Parameter[]} parts
 * @param {Taken} taken
 * @returns {Field}
 */
function repeated(p, parts, taken) {
  /** @type {Set<Field>} */
  const rows = new Set();
  const list = h("div", { class: "stack" });
  const isNested = parts.some((part) => part.parts);
  const add = (/** @type {unknown[]} */ start = []) => {
    const values = Object.fromEntries(start.map((value, index) => [parts[index].field, value]));
    const layout = isNested ? "pair group" : parts.length > 3 ? "pair long" : "pair";
    const row = fields(startingWith(parts, values), taken, layout);
    const drop = () => [rows.delete(row), row.element?.remove(), changed(list), more.focus()];
    row.element?.append(button("✕", drop, { "aria-label": "Remove", class: "narrow" }));
    rows.add(row);
    list.append(row.element ?? "");
  };
  const isNamed = p.kind === "repeated" && p.label;
  const words = !isNamed ? "Add another" : p.optional ? `Add ${p.label}` : `Add a ${p.label}`;
  const more = button(words, () => [add(), changed(list)], { class: "link" });
  if (p.start) for (const row of p.start) add(row);
  else if (!(isNamed && p.optional)) add();
  const valuesOf = (/** @type {Field} */ row) => {
    const values = parts.map((part) => row.read()[part.field]);
    return parts.length > 1 ? values : values[0];
  };
  const body = h("div", {}, h("div", { class: "stack close" }, list, more));
  const all = h("input", { type: "checkbox", oninput: () => body.toggleAttribute("hidden") });
  const tick = p.whole && h("label", { class: "tick" }, all, p.whole.label);
  return {
    element: h("div", { class: "stack close" }, tick, body),
    read: () => ({ [p.field]: all.checked ? p.whole?.value : [...rows].map(valuesOf) }),
  };
}

/**
 * @param {Parameter} p
 * @param {Taken} taken
 * @returns {Field}
 */
function field(p, taken) {
  if (p.kind in BY_KIND) return BY_KIND[p.kind](p, taken);
  if (p.slot_field) return slotted(p, taken);
  const control = isId(p) || p.choices.length ? chooser(p, taken) : h("input");
  control.required = !p.optional;
  return { element: labelled(p, control), read: () => ({ [p.field]: control.value }) };
}

/**
 * @param {Parameter[]} parameters
 * @param {Taken} taken
 * @returns {Field}
 */
export function fields(parameters, taken = new Set(), layout = "stack") {
  const each = parameters.map((parameter) => field(parameter, taken));
  const elements = each.map((one) => one.element);
  return {
    element: h("div", { class: layout }, elements),
    read: () => Object.assign({}, ...each.map((one) => one.read())),
  };
}
