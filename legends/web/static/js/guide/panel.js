/** The guide: a scenario's open lesson, one task at a time. The server says which are done. */

import { button, byId, fill, h } from "../dom.js";
import { sync } from "../orders/draft.js";
import { mark, verdict } from "../orders/editor.js";
import { change, inTurn, removeLine } from "../orders/text.js";
import { ask, oneAtATime } from "../server.js";
import { store, watch } from "../store.js";
import { campaignOffer } from "./campaigns.js";
import { focusMarked, nameOf, pointAt, startPointing } from "./pointing.js";

/** @import {Told} from "../types.js" */
/** @import {Aim} from "./pointing.js" */
/** @typedef {Aim & {text: string, done: boolean, by: "orders" | "answer" | "click", order: string, lines: Told[]}} Task */
/** @typedef {{number: number, name: string, goal: string, why: string, turns_spent: number, tasks: Task[]}} Lesson */
/** @typedef {{lessons: {name: string, state: string}[], lesson: Lesson | null, is_practice: boolean}} Guide */

const panel = byId("guide");
/** It stays in the page, so that a screen reader says each new task. */
const now = h("div", { class: "stack close", "aria-live": "polite" });
const [head, past, rest] = ["spread", "stack close", "stack close"].map((looks) =>
  h("div", { class: looks }),
);

/** @type {Guide | undefined} */
let guide;
/** @type {{lesson: string, task: number, answer: string} | null} not yet told to the server */
let reply = null;

const nextTask = () => guide?.lesson?.tasks.find((task) => !task.done);

/** @param {string} text in which **these** are bold */
const prose = (text) =>
  text.split(/\n\s*\n/).map((paragraph) => {
    const parts = paragraph.split("**").map((part, n) => (n % 2 ? h("b", {}, part) : part));
    return h("p", {}, parts);
  });

const refresh = oneAtATime(async () => {
  const told = reply;
  /** @type {Guide} */
  const fresh = await ask("guide", { text: store.foreseen, reply: told });
  if (reply === told) reply = null;
  if (JSON.stringify(fresh) === JSON.stringify(guide)) return;
  const offer = !fresh.lesson && panel.hasAttribute("data-campaigns") && (await campaignOffer());
  guide = fresh;
  draw(fresh, offer);
});

/** @param {Task} task */
function answer(task, words = "") {
  const lesson = guide?.lesson;
  if (lesson) reply = { lesson: lesson.name, task: lesson.tasks.indexOf(task), answer: words };
  return refresh();
}

/** @param {string} lesson */
async function retry(lesson) {
  await sync(); // or a save of the old draft might follow
  await ask("guide/retry", { lesson });
  history.replaceState(null, "", "#map");
  location.reload();
}

/** @param {Told} line */
const written = (line) =>
  h("p", { class: "written" }, mark(line.state), " ", h("code", { class: "strong" }, line.text));

/** @param {Told} line */
const forecast = (line) => h("p", { class: "minor" }, verdict(line).join(" "));

/** @param {Told} line that does not do what the task asks */
function amiss(line) {
  const remove = button("Take this line out", () => inTurn(() => removeLine(line.line)), {
    class: "link mend",
  });
  const words = ["That is not quite it:", written(line), forecast(line), remove];
  return h("div", { class: "callout milestone" }, words);
}

/** @param {Task} task */
function question(task) {
  const box = h("input", { required: true, size: 8, autocomplete: "off", "data-key": "answer" });
  const said = h("p", { class: "alarm" });
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    fill(said);
    await answer(task, box.value);
    fill(said, "That is not it. Look again.");
  };
  const asked = [h("label", {}, "Your answer", box), h("button", { class: "primary" }, "Check")];
  return h("form", { class: "row choices", onsubmit }, asked, said);
}

/**
 * Orders run from the top, so its line goes above those of later tasks.
 * @param {Task} task
 */
function write(task) {
  const [tasks, rows] = [guide?.lesson?.tasks ?? [], store.text.trimEnd().split("\n")];
  const later = tasks.slice(tasks.indexOf(task) + 1).flatMap((each) => each.lines);
  rows.splice(Math.min(rows.length, ...later.map(({ line }) => line - 1)), 0, task.order);
  change(`${rows.join("\n").trimStart()}\n`);
}

/** @param {Task} task */
function doing(task) {
  const hasTarget = Boolean(task.force) || task.clicks.length > 0;
  const next = { class: task.clicks.length ? "link" : "primary" };
  return [
    h("div", { class: "callout stack close task" }, prose(task.text)),
    task.lines.map(amiss),
    task.by === "answer" && question(task),
    h(
      "div",
      { class: "row helps" },
      task.by === "click" && button("Next", () => answer(task), next),
      hasTarget && button("Show me where", focusMarked, { class: "link" }),
      task.order &&
        !task.lines.length &&
        button("Write it for me", () => write(task), { class: "link" }),
    ),
  ];
}

/** @param {string} last the button that ends the turn */
const ready = (last) => [
  h("p", { class: "callout good task" }, "All is ready. Press ", h("b", {}, last), "."),
  h("div", { class: "row" }, button("Show me where", focusMarked, { class: "link" })),
];

/** @param {Guide} guide */
function allLessons({ lessons, is_practice }) {
  const entry = (/** @type {Guide["lessons"][0]} */ { name, state }) => {
    const sure = `Go back to the start of "${name}"? All that you have done since is undone.`;
    const back = () => confirm(sure) && retry(name);
    const title = name && is_practice ? button(name, back, { class: "link" }) : name || "To come";
    return h("li", {}, title, " ", state === "done" && mark("done"));
  };
  const help =
    is_practice && h("p", {}, "Choose one to go back to it, or the first to start afresh.");
  const list = h("ol", {}, lessons.map(entry));
  return h("details", { class: "quiet" }, h("summary", {}, "All lessons"), help, list);
}

/** @param {string} title */
function drawHead(title) {
  const isOpen = !panel.classList.contains("folded");
  const fold = () => [panel.classList.toggle("folded"), drawHead(title)];
  const looks = { class: "link", "aria-expanded": isOpen, "data-key": "fold" };
  fill(head, h("h2", {}, title), button(isOpen ? "Fold" : "Unfold", fold, looks));
}

/**
 * @param {Guide} guide
 * @param {HTMLElement | false} offer
 */
function draw(guide, offer) {
  const { lessons, lesson, is_practice } = guide;
  panel.hidden = false;
  if (!lesson) {
    const isDone = lessons.every((each) => each.state === "done");
    drawHead(isDone ? "Every lesson is done" : "No lesson is open");
    fill(past, isDone && h("p", {}, "Well played! Whatever else you need is in the Rulebook."));
    fill(now, offer);
    fill(rest, allLessons(guide));
    return pointAt(null);
  }
  const [task, before] = [nextTask(), lessons[lesson.number - 2]];
  const done = lesson.tasks.slice(0, task && lesson.tasks.indexOf(task));
  const lines = [...new Map(done.flatMap((each) => each.lines).map((l) => [l.line, l])).values()];
  const last = is_practice ? "Run the turn" : "Send orders";
  const isLate = is_practice && lesson.turns_spent > 0;
  const again = (/** @type {string} */ looks) =>
    button("Try this lesson again", () => retry(lesson.name), { class: looks });
  const setback =
    "The turn has run, and the goal is not reached yet. The report says what happened. " +
    "Carry on from here if you can, or go back to the start of the lesson at no cost.";
  const hasBegun = done.length > 0 || Boolean(task?.lines.length);
  const isNew = !hasBegun && !lesson.turns_spent && before?.state === "done";
  panel.classList.toggle("begun", hasBegun || isLate);
  drawHead(`Lesson ${lesson.number} of ${lessons.length}: ${lesson.name}`);
  fill(
    past,
    isNew &&
      h("p", { class: "passed" }, mark("done"), ` Well done: "${before.name}" is behind you.`),
    h("p", { class: "strong" }, lesson.goal),
    h("div", { class: "stack close why" }, prose(lesson.why)),
    isLate && h("div", { class: "callout milestone stack close" }, setback, again("primary")),
    lines.map(written),
    lines.slice(-1).map(forecast),
  );
  fill(now, ...(task ? doing(task) : ready(last)));
  fill(rest, is_practice && !isLate && h("p", {}, again("link")), allLessons(guide));
  if (hasBegun) now.scrollIntoView({ block: "nearest" });
  else panel.scrollTop = 0;
  pointAt(task ?? { force: null, clicks: [last], places: [] });
}

/** A task with no other test is done by the last of its clicks. */
function noteClick(/** @type {MouseEvent} */ { target }) {
  const [task, control] = [
    nextTask(),
    target instanceof Element && target.closest("a, button, summary"),
  ];
  const last = task?.by === "click" && task.clicks.at(-1);
  if (task && last && control && nameOf(control).startsWith(last)) answer(task);
}

export function startGuide() {
  const follow = () => store.use === "play" && store.game.has_lessons && refresh();
  fill(panel, head, past, now, rest);
  addEventListener("click", noteClick, { capture: true });
  watch(["outlook"], follow);
  if (follow()) startPointing();
}
