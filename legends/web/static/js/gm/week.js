/** Sends the GM's forms without leaving the page, and keeps what the page shows fresh. */

import { button, byId, fill, h, localTime } from "../dom.js";
import { oneAtATime, wordsOf } from "../server.js";

const [FRESH_MS, PROGRESS_MS] = [20_000, 300];

/** @type {Map<string, string>} each live part, as the server last sent it */
const served = new Map();
/** @type {WeakSet<Element>} forms that hold something typed, or are being sent */
const inUse = new WeakSet();

/**
 * @param {string} path
 * @param {RequestInit} [how]
 */
async function get(path, how) {
  const response = await fetch(path, how).catch(() => {
    throw new Error("The server cannot be reached, so this page may be out of date.");
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/** @param {string} html */
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** @type {(lines: string[], tone: string) => void} */
function tell(lines, tone) {
  const words = lines.map((line) => h("p", {}, line));
  const close = button("Dismiss", () => fill(byId("told")), { class: "link" });
  const told = h("div", { class: `callout spread ${tone}` }, h("div", {}, words), close);
  fill(byId("told"), lines.length > 0 && told);
}

/** @param {unknown} error */
const complain = (error) => tell(wordsOf(error).trim().split("\n"), "alarm");

function localise() {
  for (const time of document.querySelectorAll("time")) time.textContent = localTime(time.dateTime);
}

/** Replaces the parts that have changed, and keeps whatever is being typed. */
const refresh = oneAtATime(async () => {
  const parts = parsed(await get(location.href)).querySelectorAll("[data-live]");
  if (!parts.length) location.reload(); // signed out
  for (const part of parts) {
    const [old, html] = [document.getElementById(part.id), part.outerHTML];
    if (!old || served.get(part.id) === html) continue;
    served.set(part.id, html);
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    for (const form of old.querySelectorAll("form")) if (inUse.has(form)) keep(form, part);
    old.replaceWith(part);
    const next = focused?.isConnected ? focused : focused && part;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
  localise();
});

/**
 * Puts a form in its twin's place, unless the twin is for another turn or another note.
 * @type {(form: HTMLFormElement, part: Element) => void}
 */
function keep(form, part) {
  const key = (/** @type {Element} */ each) =>
    `${each.getAttribute("action")} ${each.querySelector("input")?.outerHTML}`;
  const twin = [...part.querySelectorAll("form")].find((each) => key(each) === key(form));
  twin?.closest("details")?.setAttribute("open", "");
  twin?.replaceWith(form);
}

const follow = oneAtATime(async () => {
  while (document.getElementById("progress")) {
    const html = await get("/gm/progress");
    if (html) document.getElementById("progress")?.replaceChildren(...parsed(html).body.children);
    else await refresh();
    await new Promise((resolve) => setTimeout(resolve, PROGRESS_MS));
  }
});

/** @param {string} question */
function isSure(question) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("sure"));
  byId("question").textContent = question;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** @param {SubmitEvent} event */
async function send(event) {
  const [form, pressed] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  const path = form.getAttribute("action") ?? "";
  if (!path.startsWith("/gm/")) return;
  event.preventDefault();
  const body = new FormData(form, pressed);
  if (form.ariaBusy || (pressed?.dataset.sure && !(await isSure(pressed.dataset.sure)))) return;
  form.ariaBusy = "true";
  try {
    tell(JSON.parse(await get(path, { method: "POST", body })), "good");
  } finally {
    form.ariaBusy = null;
  }
  if (form.dataset.then) return location.assign(form.dataset.then);
  form.reset();
  inUse.delete(form);
  served.delete(form.closest("[data-live]")?.id ?? "");
  await refresh();
  if (path === "/gm/mail") byId("turn").focus();
  await follow();
}

for (const part of document.querySelectorAll("[data-live]")) served.set(part.id, part.outerHTML);
localise();
addEventListener("submit", (event) => send(event).catch(complain));
addEventListener("input", (event) => {
  const form = /** @type {Element} */ (event.target).closest("form");
  if (form) inUse.add(form);
});
setInterval(() => document.hidden || refresh().then(follow).catch(complain), FRESH_MS);
follow().catch(complain);
