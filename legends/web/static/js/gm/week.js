/** Sends the GM's and the club's forms without leaving the page, and keeps what the page shows fresh. */

import { byId, fill, h, localTime } from "../dom.js";
import { isCut, oneAtATime, Refused, request, wordsOf } from "../server.js";
import { clearStored, keep, kept, newKey } from "../storage.js";
import { calm, tell } from "./told.js";
import { replacePart, restore, sending } from "./typed.js";

const [FRESH_MS, PROGRESS_MS, DAY_MS] = [10_000, 300, 86_400_000];
const SIGNED_OUT =
  "You are signed out. Load the page again, and sign in. For a GM, `legends link GAME gm` prints a link.";
const PASSWORDS = ["password", "present", "token"]; // fields that are never stored
const UNSURE =
  "That may not have been done. What you typed is kept: look before you send it again.";

/** @type {Map<string, string>} each live part, as the server last sent it */
const served = new Map();
/** @type {Set<string | null>} the ids of forms that are being sent */
const underWay = new Set();

/** @param {string} html */
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

function localise() {
  for (const time of document.querySelectorAll("time")) time.textContent = localTime(time.dateTime);
  for (const zone of document.querySelectorAll("input[data-zone][value='']"))
    zone.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
}

/** Replaces the parts that have changed. */
const redraw = oneAtATime(async () => {
  const parts = parsed(await request(location.href)).querySelectorAll("[data-live]");
  if (!parts.length) throw new Refused(SIGNED_OUT, 401);
  for (const part of parts) {
    const [old, html] = [document.getElementById(part.id), part.outerHTML];
    if (!old || served.get(part.id) === html) continue;
    served.set(part.id, html);
    const stray = replacePart(old, part).map((copy) => ({ copy }));
    if (stray.length)
      tell(["That no longer waits, and your answer was not sent:", ...stray], "milestone", "stray");
  }
  localise();
  calm();
});

/** Follows the work that is under way, if any is, to its end. */
const follow = oneAtATime(async () => {
  while (document.getElementById("progress")) {
    const bar = byId("progress");
    try {
      const html = await request(bar.dataset.from ?? "");
      if (html) bar.replaceChildren(...parsed(html).body.children);
      else await redraw();
    } catch (error) {
      fill(bar, h("p", {}, "There is no word of how the work is going. It may have ended."));
      throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, PROGRESS_MS));
  }
});

async function refresh() {
  if (served.size) await redraw();
  follow();
}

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

/**
 * Gives a form the key that it had before, if it is sent again unchanged after a lost answer.
 * @type {(name: string, body: FormData) => void}
 */
function addKey(name, body) {
  const open = [...body].filter(([field]) => !PASSWORDS.includes(field));
  const [fields, last] = [JSON.stringify(open), kept(name)];
  const key = last?.fields === fields && Date.now() < last.until ? last.key : newKey();
  keep(name, { fields, key, until: Date.now() + DAY_MS });
  body.set("key", key);
}

/** @type {(page: string, lines: string[]) => void} */
function goOn(page, lines) {
  try {
    sessionStorage.setItem(`told ${page}`, JSON.stringify(lines));
  } catch {} // the page itself shows that it was done
  location.assign(page);
}

function tellOnArrival() {
  try {
    tell(JSON.parse(sessionStorage.getItem(`told ${location.pathname}`) ?? "[]"), "good");
    sessionStorage.removeItem(`told ${location.pathname}`);
  } catch {}
}

/**
 * A button with `data-keeps` leaves what is typed in its form.
 * @type {(form: HTMLFormElement, pressed: HTMLElement | null) => Promise<void>}
 */
async function send(form, pressed) {
  const [body, taken] = [new FormData(form, pressed), sending(form)];
  if (pressed?.dataset.sure && !(await isSure(pressed.dataset.sure))) return;
  const name = `unanswered ${form.getAttribute("id")}`;
  addKey(name, body);
  form.ariaBusy = "true";
  try {
    const answer = JSON.parse(await request(form.action, { method: "POST", body }));
    keep(name, null);
    if (!pressed?.hasAttribute("data-keeps")) taken();
    if (answer.go) return goOn(answer.go, answer.lines ?? []);
    tell(answer, "good");
    if (form.dataset.then) return location.assign(form.dataset.then);
  } catch (error) {
    tell([...wordsOf(error).split("\n"), ...(isCut(error) ? [UNSURE] : [])], "alarm");
  }
  // It is not waited for, or a form that is mended at once could not be sent again.
  refresh().then(() => form.dataset.watch && byId(form.dataset.watch).focus());
}

addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const id = form.getAttribute("id"); // `form.id` would be its field of that name
  if (form.matches(".leaving")) return clearStored();
  if (!form.closest("main")) return;
  event.preventDefault();
  if (underWay.has(id)) return;
  underWay.add(id);
  try {
    await send(form, event.submitter);
  } finally {
    underWay.delete(id);
    form.ariaBusy = null;
  }
});

for (const part of document.querySelectorAll("[data-live]")) served.set(part.id, part.outerHTML);
localise();
restore();
tellOnArrival();
document.body.classList.remove("starting");
const look = () => document.hidden || refresh();
setInterval(look, FRESH_MS);
for (const change of ["visibilitychange", "focus", "online"]) addEventListener(change, look);
follow();
