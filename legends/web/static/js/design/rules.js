/** The scenario's rules, each with its default beside it. */

import { button, byId, fill, h } from "../dom.js";
import { ask } from "../server.js";
import { asking, labelled, problemLine, showSheet, table, whenTyped } from "./controls.js";
import { edit, inTurn } from "./draft.js";

/** @typedef {{key: string, value: string | null, default: string | null, changed: boolean}} Rule */

const MOST_LISTED = 150;

/** @type {{rules: Rule[], problems: import("./types.js").Problem[]}} */
let held = { rules: [], problems: [] };
const find = h("input", { type: "search", oninput: () => list() });
const general = h("div");
/** @type {Map<string, {row: HTMLElement, input: HTMLInputElement, notes: HTMLElement, back: HTMLElement}>} */
const rows = new Map();

/** @type {(key: string, value: string | null) => Promise<void>} */
async function set(key, value) {
  await edit({ do: "rule", key, value: value || null });
  await refresh();
}

/** @param {Rule} rule */
function rowOf({ key, value, default: usual }) {
  const input = h("input", { value, "aria-label": key, "data-key": key, spellcheck: "false" });
  whenTyped(input, (typed) => set(key, typed));
  const restore = () => set(key, null).then(() => input.focus());
  const back = button(usual === null ? "Remove" : "Restore", restore, { class: "link" });
  const notes = h("div", { "aria-live": "polite" });
  const cells = [h("td", {}, input, notes), h("td", {}, h("code", {}, usual ?? "none"), " ", back)];
  const row = h("tr", {}, h("th", { scope: "row" }, h("code", {}, key)), cells);
  rows.set(key, { row, input, notes, back });
  return row;
}

function list() {
  const words = find.value.toLowerCase().split(/\s+/);
  const found = held.rules.filter(({ key }) => words.every((word) => key.includes(word)));
  found.sort((a, b) => Number(b.changed) - Number(a.changed));
  rows.clear();
  const sheet = table(["Rule", "Value", "Default"], []);
  sheet.classList.add("rules");
  sheet.querySelector("tbody")?.append(...found.slice(0, MOST_LISTED).map(rowOf));
  const left = found.length - MOST_LISTED;
  showSheet(general, sheet, left > 0 && h("p", {}, `And ${left} more, which Find will show.`));
  annotate();
}

function annotate() {
  const byKey = new Map(held.rules.map((rule) => [rule.key, rule]));
  for (const [key, { row, input, notes, back }] of rows) {
    const rule = byKey.get(key);
    const problems = held.problems.filter((problem) => problem.rule === key);
    row.classList.toggle("changed", Boolean(rule?.changed));
    back.hidden = !rule?.changed;
    if (input !== document.activeElement) input.value = rule?.value ?? "";
    input.ariaInvalid = `${problems.length > 0}`;
    fill(notes, problems.map(problemLine));
  }
  fill(general, held.problems.filter(({ rule }) => !rows.has(rule ?? "")).map(problemLine));
}

async function refresh() {
  held = await inTurn(() => ask("rules"));
  annotate();
}

/** @type {import("./types.js").Screen} */
export const rules = {
  title: "Rules",
  refresh,
  async show() {
    const adding = asking(
      "Set the rule",
      ({ key, value }) => set(key.trim(), value).then(list),
      labelled(
        "Key",
        h("input", { name: "key", required: true, placeholder: "items.lamp.weight" }),
      ),
      labelled("Value", h("input", { name: "value", required: true })),
    );
    const how = 'Values are written as in TOML: 12, true, "goods" or ["salt", "wool"].';
    fill(
      byId("side"),
      labelled("Find a rule", find),
      h("p", { class: "quiet minor" }, `Those that you have changed come first. ${how}`),
      h("h2", {}, "A rule that is not listed"),
      adding,
    );
    await refresh();
    if (location.hash === "#rules") list();
  },
};
