/** Keeps the draft on the server, and asks the player whenever two versions meet. */

import { complain, isRaised, lower, raise, tell } from "../alerts.js";
import { button, h, localTime, several } from "../dom.js";
import { ask, oneAtATime, Refused, wordsOf } from "../server.js";
import { set, store, watch } from "../store.js";
import { change } from "./text.js";

/** @import {Draft, Sent, State} from "../types.js" */

const SAVE_PAUSE = 700;
const POLL = 20_000;

/** The text that the server is known to hold, its version, and the sent orders that it knew of. */
let kept = /** @type {Draft} */ ({ text: "", version: 0, seen: null });
/** @type {string | null} */
let seen = null;
let timer = 0;
let outdated = false;

/** @param {Sent | null} sent */
const textOf = (sent) => (sent?.lines ?? store.game.standing).map((line) => `${line}\n`).join("");
const isKept = () => store.use === "watch" || (store.text === kept.text && seen === kept.seen);

/** @param {Sent} sent */
export const sentBy = (sent) =>
  ({ web: "sent", mail: "mailed", gm: "handed in by the GM" })[sent.source] ?? "stored";

/** Gives the text to begin with. */
export function startDraft() {
  const { draft, sent } = store.state;
  kept = draft ?? { text: textOf(sent), version: 0, seen: sent?.mark ?? null };
  seen = kept.seen;
  store.text = kept.text;
  watch(["text"], saveSoon);
  setInterval(() => document.hidden || sync(), POLL);
  addEventListener("focus", sync);
  document.addEventListener("visibilitychange", sync);
  addEventListener("beforeunload", (event) => outdated || isKept() || event.preventDefault());
  meetSent();
  return kept.text;
}

function saveSoon() {
  if (store.use === "watch") return;
  set({ saving: isKept() ? "saved" : "saving…" });
  if (timer) return;
  timer = setTimeout(() => {
    timer = 0;
    sync();
  }, SAVE_PAUSE);
}

/** Saves the draft if it has changed, and else looks for news. */
export const sync = oneAtATime(async () => {
  if (outdated) return;
  try {
    if (isKept() || isRaised("draft") || !(await save())) meet(await ask("state"));
    if (isRaised("draft")) set({ saving: "NOT saved" });
    else if (store.saving) set({ saving: isKept() ? "saved" : "saving…" });
  } catch (error) {
    if (!isKept()) set({ saving: `NOT saved: ${wordsOf(error)}` });
    if (error instanceof Refused && error.status === 401) complain(error);
    else if (!isKept()) setTimeout(sync, 4000);
  }
});

async function save() {
  const draft = { text: store.text, version: kept.version, seen };
  try {
    const saved = await ask("draft", { ...draft, turn: store.game.turn + 1 }, "PUT");
    kept = { ...draft, version: saved.version };
    return true;
  } catch (error) {
    if (error instanceof Refused && error.status === 409) return false;
    throw error;
  }
}

/** @param {State} state */
function meet(state) {
  if (state.turn !== store.game.turn || state.revision !== store.game.revision) {
    outdated = true;
    const words = `The game has moved on: its last turn is turn ${state.turn}.`;
    const open = button("Open it", () => location.reload(), { class: "primary" });
    raise("turn", "milestone", h("b", {}, words), "This page is out of date.", open);
    return;
  }
  set({ state });
  if (state.draft && state.draft.version !== kept.version) meetDraft(state.draft);
  meetSent();
}

/** @param {Draft} theirs */
function meetDraft(theirs) {
  const settle = (/** @type {string} */ text) => {
    kept = theirs;
    if (text === theirs.text) seen = theirs.seen;
    lower("draft");
    change(text);
    saveSoon();
  };
  if (theirs.text === store.text) return settle(theirs.text);
  if (isKept() && !isRaised("draft")) {
    settle(theirs.text);
    return tell("The draft was changed in another window, and is shown as it is there.");
  }
  const words = "This draft was changed in another window too. Which is to be kept?";
  choose("draft", words, theirs.text, "Take the other window's", settle);
}

function meetSent() {
  const sent = store.state.sent;
  if (!sent || sent.mark === seen) return lower("sent");
  const settle = (/** @type {string} */ text) => {
    seen = sent.mark;
    lower("sent");
    change(text);
    saveSoon();
  };
  if (textOf(sent).trim() === store.text.trim() || store.use === "watch") {
    return settle(textOf(sent));
  }
  const words = `Other orders of yours were ${sentBy(sent)} on ${localTime(sent.at)}, and they count.`;
  choose("sent", words, textOf(sent), "Take them as my draft", settle);
}

/**
 * @param {string} topic
 * @param {string} words
 * @param {string} other text
 * @param {string} taking what its button says
 * @param {(text: string) => void} settle
 */
function choose(topic, words, other, taking, settle) {
  if (isRaised(topic) && offered.get(topic) === other) return;
  offered.set(topic, other);
  raise(
    topic,
    "alarm",
    h("b", {}, words),
    button(taking, () => settle(other)),
    button("Keep this draft", () => settle(store.text)),
    h("details", {}, h("summary", {}, "Show the other text"), h("pre", { tabindex: 0 }, other)),
  );
}

/** @type {Map<string, string>} so that a question is not redrawn under the reader's hand */
const offered = new Map();

/** Whether the draft is known to hold just the orders that will run. */
export function isSame() {
  const { outlook, state, game } = store;
  const held = state.sent?.lines ?? game.standing;
  const isKnown = outlook.readable && store.foreseen === store.text;
  return isKnown && outlook.orders.join("\n") === held.join("\n");
}

/** Asks first, if the draft has faults or no orders. */
export async function sendIfMeant() {
  const doubt = doubtOf();
  if (!doubt || confirm(`${doubt} Send it all the same?`)) await send();
}

/** How many lines the forecast finds fault with. */
export const faultCount = () => store.outlook.lines.filter((line) => line.state === "fault").length;

function doubtOf() {
  const { orders, readable } = store.outlook;
  if (store.foreseen !== store.text) return "Your last changes have no forecast yet.";
  if (!readable) return null; // the receipt says why
  const faults = faultCount();
  if (faults) return `The forecast finds ${several(faults, "fault")}.`;
  return orders.length ? null : "Your draft holds no orders.";
}

async function send() {
  try {
    const receipt = await ask("send", { text: store.text, turn: store.game.turn + 1, seen });
    // With a TURN line, they may have been kept for a later turn.
    const counts = receipt.stands && receipt.sent && receipt.sent.mark !== seen;
    if (counts) seen = receipt.sent.mark;
    set({ state: { ...store.state, sent: receipt.sent } });
    tell(receipt.words.join(" "), counts ? "good" : "alarm");
  } finally {
    await sync();
  }
}
