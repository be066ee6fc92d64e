/** The order text on the screen, with each line's forecast beside it. */

import { button, byId, fill, h } from "../dom.js";
import { store, watch } from "../store.js";
import { orderOf, startCompletion } from "./completion.js";
import { canRedo, canUndo, change, redo, undo } from "./text.js";

/** @import {Told} from "../types.js" */

/** @type {Record<string, string>} */
const MARKS = { done: "✓", fault: "✕", warning: "!", uncertain: "?", idle: "–" };
const area = /** @type {HTMLTextAreaElement} */ (byId("text"));
const INVITATION = area.placeholder;

const pitch = () => Number.parseFloat(getComputedStyle(area).lineHeight);
const caretLine = () => area.value.slice(0, area.selectionStart).split("\n").length;

/** @param {string} state */
export const mark = (state) =>
  h("span", { class: `mark ${state}`, role: "img", "aria-label": state }, MARKS[state]);

/** @param {Told} told */
export function verdict(told) {
  const after = told.when === "after" ? "After the march: " : "";
  const parts = [after + told.message, ...told.warnings];
  return told.state === "warning" ? [...parts.slice(1), parts[0]] : parts;
}

export function startEditor() {
  area.value = store.text;
  area.addEventListener("input", () => change(area.value, true));
  area.addEventListener("scroll", drawNotes);
  for (const event of ["keyup", "click", "focus", "blur"]) area.addEventListener(event, drawLine);
  new ResizeObserver(drawNotes).observe(area);
  addEventListener("keydown", travelByKey);
  watch(["game"], followGame);
  followGame();
  startCompletion(area, () => caretLine() * pitch() - area.scrollTop);
  watch(["text"], follow);
  watch(["outlook"], () => [drawNotes(), drawLine()]);
  follow();
}

/** The page comes with the text locked, or what was typed before the draft came would be lost. */
function followGame() {
  const { over, coming } = store.game;
  byId("orders-title").textContent = over ? "No more orders" : `Orders for turn ${coming}`;
  area.readOnly = over;
  area.placeholder = over ? "" : INVITATION;
}

/** @param {number} line */
export function showLine(line) {
  const rows = area.value.split("\n").slice(0, line);
  area.focus();
  area.setSelectionRange(rows.join("\n").length, rows.join("\n").length);
  area.scrollTop = (line - 2) * pitch();
  drawLine();
}

/** @param {KeyboardEvent} event */
function travelByKey(event) {
  const key = event.key.toLowerCase();
  const elsewhere = event.target !== area && document.activeElement?.matches("input, textarea");
  if (!(event.ctrlKey || event.metaKey) || elsewhere || !["z", "y"].includes(key)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

/** Shows a text that a click or an undo has changed, with the caret on the change. */
function follow() {
  const [old, text] = [area.value, store.text];
  if (old !== text) {
    let same = 0;
    while (same < text.length && old[same] === text[same]) same++;
    const end = text.includes("\n", same) ? text.indexOf("\n", same) : text.length;
    area.value = text;
    area.setSelectionRange(end, end);
    const top = (caretLine() - 1) * pitch();
    const lowest = top + 2 * pitch() - area.clientHeight;
    area.scrollTop = Math.min(top, Math.max(area.scrollTop, lowest));
  }
  fill(
    byId("order-tools"),
    button("Undo", undo, { disabled: !canUndo(), "data-repeats": true }),
    button("Redo", redo, { disabled: !canRedo(), "data-repeats": true }),
  );
  drawNotes();
}

/** Only for the lines in sight, since there may be thousands. */
function drawNotes() {
  const [rows, foreseen] = [store.text.split("\n"), store.foreseen.split("\n")];
  const height = pitch();
  const first = Math.floor(area.scrollTop / height);
  const inSight = rows.slice(first, first + Math.ceil(area.clientHeight / height) + 1);
  const notes = inSight.map((row, offset) => {
    const index = first + offset;
    const told = store.outlook.lines.find((each) => each.line === index + 1);
    const note = h(
      "div",
      { class: `note ${told?.state ?? ""} ${row === foreseen[index] ? "" : "old"}` },
      h("span", { class: "number" }, index + 1),
      told && [mark(told.state), h("p", {}, verdict(told).join(" "))],
    );
    note.style.top = `${index * height - area.scrollTop}px`;
    return note;
  });
  fill(byId("notes"), notes);
}

/** The line with the caret, in full. */
function drawLine() {
  const line = document.activeElement === area ? caretLine() : 0;
  const order = orderOf(area.value.split("\n")[line - 1] ?? "");
  const told = store.outlook.lines.filter((each) => each.line === line);
  const lines = [
    ...told.flatMap(verdict).map((words) => h("p", {}, words)),
    order && h("p", { class: "quiet" }, h("code", {}, order.usage), ` ${order.summary}`),
  ];
  const words = lines.map((each) => each?.textContent ?? "").join("");
  if (words !== byId("line").textContent) fill(byId("line"), lines);
}
