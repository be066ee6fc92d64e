/** The panel for the part that is chosen: a force, a player, an event, a place or the world. */

import { button, byId, figure, fill, h, several } from "../dom.js";
import { gauges, hindrance } from "../orders/gauges.js";
import { ask, Refused } from "../server.js";
import { setStored, stored } from "../storage.js";
import { askPlace, at, chart, light, things } from "./board.js";
import { finishTyping, problemLine } from "./controls.js";
import { announce, draft, edit, inTurn, on } from "./draft.js";
import { fieldsOf, problemsId, spoken } from "./fields.js";

/** @import {Place} from "../types.js" */
/** @import {Edit, Entry, Figures, Opened, Part} from "./types.js" */

/** What the world holds that has a list, and a way to be added, of its own. */
const LISTED = ["map", "force", "player", "faction", "event", "row", "province", "place", "region"];

const panel = byId("form");
const [title, figures] = [h("h2"), h("div", { class: "stack close" })];
/** @type {Opened | null} */
let opened = null;

export const chosen = () => opened?.element.node ?? null;

/**
 * Opens that part, or with null closes the panel.
 * @param {number | null} node
 */
export async function open(node) {
  finishTyping();
  await inTurn(() => fetchPart(node));
  await announce("chosen");
}

/** @param {number | null} node */
async function fetchPart(node) {
  try {
    opened = node === null ? null : await ask(`element/${node}`);
  } catch (error) {
    if (!(error instanceof Refused && [400, 404, 422].includes(error.status))) throw error;
    opened = null; // it was removed, or its adding was undone
  }
  setStored("chosen", chosen());
  build();
}

/**
 * Opens a part and gives the keyboard to it, at a field if one is named.
 * @type {(node: number, key?: string) => Promise<void>}
 */
export async function goTo(node, key = "") {
  await open(node);
  const thing = things.get(node);
  if (thing && !byId("board").hidden) chart.reveal(thing.place);
  const field = panel.querySelector(`[data-key="${CSS.escape(key)}"]`);
  field?.closest("details")?.setAttribute("open", "");
  (field instanceof HTMLElement ? field : panel).focus();
}

/**
 * Makes a part, and opens it at its name.
 * @param {Edit} making
 */
export async function make(making) {
  const [node] = (await edit(making)).made;
  await goTo(node, `${node} name`);
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
}

/** @param {Entry[]} entries */
export const listOf = (entries) =>
  h(
    "div",
    { class: "entries" },
    entries.map(({ node, label }) =>
      button(label, () => goTo(node), {
        class: "link",
        "aria-current": node === chosen(),
        "data-key": node,
      }),
    ),
  );

/**
 * Opens what stands there. Picking the province again opens the next.
 * @type {(place: Place, ref: string | undefined) => Promise<void>}
 */
export function openAt(place, ref) {
  const here = at(place).map((thing) => thing.node);
  const next = here[(here.indexOf(chosen() ?? -1) + 1) % here.length] ?? null;
  return open(ref && Number(ref) !== chosen() ? Number(ref) : next);
}

/** @param {Edit} change */
async function reshape(change) {
  finishTyping();
  const { made } = await edit(change);
  await open(chosen());
  const first = panel.querySelector(`[data-node="${made[0]}"] :is(input, select, textarea)`);
  if (first instanceof HTMLElement) first.focus();
}

/** @param {Part} part */
function actions({ node, tag }) {
  const isPlaced = things.has(node);
  /** @type {(by: number) => Promise<void>} */
  const shift = async (by) => open((await edit({ do: "shift", node, by })).made[0] ?? node);
  const copy = () =>
    isPlaced
      ? askPlace("Pick the province for the copy.", (to) => make({ do: "copy", node, to }))
      : make({ do: "copy", node });
  const move = () => askPlace("Pick the province to move it to.", (to) => moveTo(node, to));
  const remove = async () => {
    await edit({ do: "remove", node });
    await open(null);
    byId("side").focus();
  };
  return h(
    "div",
    { class: "row" },
    isPlaced && button("Move", move),
    button("Copy", copy),
    tag === "event" && [button("Earlier", () => shift(-1)), button("Later", () => shift(1))],
    button("Remove", remove),
  );
}

/** @type {(node: number, to: Place) => Promise<void>} */
export async function moveTo(node, to) {
  await edit({ do: "move", node, to });
  await open(node);
}

/** @param {Figures} figures */
function figuresOf(figures) {
  const { eats, turns } = figures.food;
  const lasts = turns === null ? "" : `, and has enough for ${several(turns, "turn")}`;
  const paces = Object.entries(figures.paces).map(
    ([pace, { points, words }]) =>
      points && h("p", { title: words }, `${spoken(pace)} march: ${points} points.`),
  );
  return [
    ...gauges(figures),
    hindrance(figures),
    ...paces,
    eats > 0 && h("p", {}, `It eats ${figure(eats)} food a turn${lasts}.`),
  ];
}

function build() {
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !opened;
  light(chosen());
  if (!opened) return void (hadFocus && byId("side").focus());
  const { element } = opened;
  const isWhole = [draft.status.world, draft.status.map].includes(element.node);
  fill(
    panel,
    h(
      "div",
      { class: "spread" },
      title,
      button("Close", () => open(null), { class: "link" }),
    ),
    !isWhole && actions(element),
    figures,
    fieldsOf(element, reshape, isWhole ? LISTED : []),
  );
  annotate();
}

/** Writes what follows from the values, and leaves alone the controls, where someone may be typing. */
function annotate() {
  if (!opened) return;
  const { node, tag, values } = opened.element;
  fill(title, spoken(things.get(node)?.kind ?? tag), values.name ? `: ${values.name}` : "");
  fill(figures, opened.figures && figuresOf(opened.figures));
  for (const box of panel.querySelectorAll(".problems")) fill(box);
  for (const input of panel.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
  const whole = draft.check.revision === draft.status.revision ? draft.check.problems : [];
  const own = [...opened.problems, ...whole.filter((each) => (each.part ?? each.node) === node)];
  for (const problem of new Map(
    own.map((each) => [`${each.node} ${each.message}`, each]),
  ).values()) {
    const at = problem.node ?? node;
    const ids = [problemsId(at, problem.field ?? ""), problemsId(at), problemsId(node)];
    const box = ids.map((id) => document.getElementById(id)).find(Boolean);
    box?.closest("details")?.setAttribute("open", "");
    const input = panel.querySelector(`[aria-describedby="${box?.id}"]`);
    const isBlank = input?.ariaRequired === "true" && "value" in input && !input.value;
    box?.append(problemLine(isBlank ? { ...problem, message: "Fill this in." } : problem));
    if (input && problem.level === "fault") input.ariaInvalid = "true";
  }
}

on("changed", (change) => {
  opened = change.parts.find((part) => part.element.node === chosen()) ?? opened;
  annotate();
});
on("checked", annotate);

/** After a reload, the part that was open is open again. */
export const reopen = () => fetchPart(chosen() ?? stored("chosen"));
