/** Keeps the draft on the server, and asks the player whenever two versions meet. */

import { complain, dismiss, folded, isRaised, lower, raise, tell } from "../alerts.js";
import { button, h, localTime } from "../dom.js";
import { ask, askFrom, isOutdated, isPassing, oneAtATime, Refused, whenBack } from "../server.js";
import { set, store, watch } from "../store.js";
import { holdUnsaved, offerLeftovers, unsavedText } from "./leftovers.js";
import { change, foresee } from "./text.js";

/** @import {Draft, Game, Outlook, Sent, State} from "../types.js" */

const SAVE_PAUSE = 700;
const POLL = 20_000;

/** The text that the server is known to hold, its version, and the sent orders that it knew of. */
let kept = /** @type {Draft} */ ({ text: "", version: 0, seen: null });
/** @type {string | null} */
let seen = null;
let timer = 0;
let saved = "saved";

/** @param {Sent | null} sent */
export const textOf = (sent, game = store.game) =>
  (sent?.lines ?? game.standing).map((line) => `${line}\n`).join("");
const isKept = () => store.use === "watch" || (store.text === kept.text && seen === kept.seen);

/** @type {(game: Game, state: State) => Draft} */
const draftOf = (game, { draft, sent }) =>
  draft ?? { text: textOf(sent, game), version: 0, seen: sent?.mark ?? null };

/** @param {Sent} sent */
export const sentBy = (sent) =>
  ({ web: "sent", mail: "mailed", gm: "handed in by the GM" })[sent.source] ?? "stored";

/** The mark of the sent orders that the player knows of. */
export const lastSeen = () => seen;

/** @param {Sent} sent */
export function see(sent) {
  seen = sent.mark;
}

export async function startDraft() {
  const opened = await fetchTurn((game, state) => draftOf(game, state).text);
  kept = draftOf(opened.game, opened.state);
  seen = kept.seen;
  set({ ...opened, text: kept.text, turn: opened.game.turn });
  const unsaved = unsavedText();
  watch(["text"], saveSoon);
  setInterval(() => document.hidden || sync(), POLL);
  for (const event of ["focus", "online"]) addEventListener(event, sync);
  document.addEventListener("visibilitychange", sync);
  addEventListener("unhandledrejection", (event) => isOutdated(event.reason) && sync());
  addEventListener("beforeunload", (event) => isKept() || event.preventDefault());
  tellIfTakenBack();
  meetSent();
  if (store.use !== "watch") offerLeftovers(unsaved);
}

function saveSoon() {
  if (store.use === "watch") return;
  holdUnsaved(!isKept());
  // A failure stays in sight until a save has worked.
  if (isKept() || !store.saving.startsWith("NOT")) set({ saving: isKept() ? saved : "saving…" });
  if (timer) return;
  timer = setTimeout(() => {
    timer = 0;
    sync();
  }, SAVE_PAUSE);
}

/** Saves the draft if it has changed, and else looks for news. */
export const sync = oneAtATime(async () => {
  try {
    if (isKept() || isRaised("draft") || !(await save())) await meet(await ask("state"));
    holdUnsaved(!isKept());
    lower("signed out");
    if (isRaised("draft")) set({ saving: "NOT saved" });
    else if (store.saving) set({ saving: isKept() ? saved : "saving…" });
  } catch (error) {
    if (!isKept()) set({ saving: "NOT saved" });
    if (isPassing(error) || isOutdated(error)) whenBack(sync);
    if (!isOutdated(error)) complain(error);
  }
});

async function save() {
  const draft = { text: store.text, version: kept.version, seen };
  try {
    const stored = await ask("draft", { ...draft, turn: store.game.coming }, "PUT");
    kept = { ...draft, version: stored.version };
    saved = stored.text === draft.text ? "saved" : "saved, without what looks like a password";
    return true;
  } catch (error) {
    if (isOutdated(error) || (error instanceof Refused && error.status === 409)) return false;
    throw error;
  }
}

/** @param {State} state */
async function meet(state) {
  if (state.stage === store.game.stage) set({ state });
  else await moveOn();
  const draft = store.state.draft;
  if (draft && draft.version !== kept.version) meetDraft(draft);
  meetSent();
}

/**
 * All that the page needs of the game as it stands, with the forecast of a text.
 * @param {(game: Game, state: State) => string} textFor
 * @returns {Promise<{game: Game, state: State, outlook: Outlook, foreseen: string}>}
 */
async function fetchTurn(textFor) {
  const [game, state] = await Promise.all([ask("game"), ask("state")]);
  if (game.stage !== state.stage) return fetchTurn(textFor); // it was run between the two
  const foreseen = textFor(game, state);
  const outlook = await ask("forecast", { text: foreseen }, "POST", game.stage);
  askFrom(game.stage);
  return { game, state, outlook, foreseen };
}

/** This stays for as long as it is true. */
function tellIfTakenBack() {
  const { turn, coming } = store.game;
  if (coming === turn + 1) return lower("taken back");
  const [which, them] =
    coming === turn + 2
      ? [`turn ${turn + 1}`, "It"]
      : [`turns ${turn + 1} to ${coming - 1}`, "Each"];
  const words =
    `${them} will be run again with the orders that it had. Your draft is kept for turn ${coming}, ` +
    `but until then the map and the forecast go by turn ${turn}.`;
  raise("taken back", "milestone", h("b", {}, `The GM took back ${which}.`), words);
}

/**
 * @param {Game} old
 * @returns {string} empty if a turn was only taken back
 */
function whatWasRun(old) {
  const { turn, revision, coming } = store.game;
  if (coming !== old.coming) return `Turn ${coming - 1} has been run.`;
  const isRunAgain = turn > old.turn || (turn === old.turn && revision !== old.revision);
  return isRunAgain ? `The GM took back turn ${turn}, and has run it again.` : "";
}

/** Follows a turn that was run or taken back. Text that was not sent stays in the box. */
async function moveOn() {
  const [old, text] = [store.game, store.text];
  const sentHere = isSame() || text.trim() === textOf(store.state.sent).trim() || !text.trim();
  const wasKept = isKept();
  // Another window may have finished a saved draft and sent it, which only the server knows.
  const wasSent = (/** @type {Game} */ game) =>
    sentHere || (wasKept && game.coming === old.coming + 1 && !game.left);
  const next = await fetchTurn((game, state) =>
    wasSent(game) && game.coming !== old.coming ? draftOf(game, state).text : text,
  );
  const isNewDraft = next.game.coming !== old.coming;
  const isCarried = isNewDraft && !(wasSent(next.game) && store.text === text);
  const fresh = draftOf(next.game, next.state);
  if (isNewDraft) {
    // With no version known, a draft that another window has begun is asked about.
    kept = isCarried ? { text: "", version: 0, seen: null } : fresh;
    seen = kept.seen;
  }
  for (const topic of ["told", "draft", "sent", "turn", "unsent", "left"]) lower(topic);
  set({ ...next, turn: next.game.turn, chosen: null, province: null });
  if (isNewDraft && !isCarried) change(fresh.text);
  tellIfTakenBack();
  tellOfTurn(whatWasRun(old), isCarried ? textOf(null) : null);
  saveSoon();
  foresee();
}

/**
 * @param {string} news
 * @param {string | null} fresh what the draft would have begun with, had no text been carried over
 */
function tellOfTurn(news, fresh) {
  if (!news) return;
  const close = () => lower("turn");
  const afresh = () => {
    change(fresh ?? "");
    close();
  };
  const carried =
    "What you had not sent played no part in it. Your text is carried over to turn " +
    `${store.game.coming}: check it against the new report before you send it.`;
  raise(
    "turn",
    "milestone",
    h("b", {}, news),
    fresh !== null && !store.game.over && [h("span", {}, carried), button("Start afresh", afresh)],
    h("a", { href: "#report", onclick: () => fresh === null && close() }, "Read the report"),
    dismiss("turn"),
  );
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
  const take = button(taking, () => settle(other));
  const keep = button("Keep this draft", () => settle(store.text));
  raise(topic, "alarm", h("b", {}, words), take, keep, folded("Show the other text", other));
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
