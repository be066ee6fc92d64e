/** The order text: the one thing that clicks and typing change, its history and its forecast. */

import { complain, lower } from "../alerts.js";
import { ask, oneAtATime, Refused } from "../server.js";
import { set, store } from "../store.js";

const TYPING_PAUSE = 900; // keys closer together than this are undone together
const FORECAST_PAUSE = 150;
const HISTORY = 300;

/** @type {string[]} */
const past = [];
/** @type {string[]} */
const future = [];
let typedAt = 0;
let timer = 0;

export const foresee = oneAtATime(async () => {
  const { text, game } = store;
  if (text === store.foreseen) return;
  const outlook = await ask("forecast", { text });
  if (game === store.game) set({ outlook, foreseen: text });
});

/** @param {string} text */
export function change(text, typed = false) {
  if (text === store.text) return;
  if (!typed || Date.now() - typedAt > TYPING_PAUSE) past.push(store.text);
  past.splice(0, past.length - HISTORY);
  typedAt = typed ? Date.now() : 0;
  future.length = 0;
  take(text, typed ? FORECAST_PAUSE : 0);
}

/** @param {string} text */
function take(text, pause = 0) {
  lower("told");
  set({ text });
  clearTimeout(timer);
  timer = setTimeout(foresee, pause);
}

/**
 * @param {string[]} from
 * @param {string[]} to
 */
function travel(from, to) {
  const text = from.pop();
  if (text === undefined) return;
  to.push(store.text);
  typedAt = 0;
  take(text);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Clicks take their turn, so that each finds the text and the forecast that the last one left.
 * Work that does not need the forecast goes ahead even if it could not be made.
 * @template T
 * @param {() => T | Promise<T>} work
 */
export async function inTurn(work, needsForecast = true) {
  const done = queue.then(() => (needsForecast ? foresee() : foresee().catch(() => {}))).then(work);
  queue = done.catch(() => {});
  return await done; // a promise of the caller's own, whose failure is reported
}

/**
 * Has the server write a line into the text.
 * @param {"compose" | "transfer"} path
 * @param {object} what
 * @returns {Promise<import("../types.js").Told | null>} the line's forecast
 */
export async function amend(path, what, evenIfRefused = true) {
  const text = store.text;
  const made = await ask(path, { text, ...what });
  if (text !== store.text) return amend(path, what, evenIfRefused); // it was typed in meanwhile
  if (evenIfRefused || !made.line?.refused) change(made.text);
  await foresee().catch(complain); // the line is written, whatever becomes of its forecast
  return made.line;
}

/** @param {number} line */
export async function removeLine(line) {
  const text = store.foreseen; // which the line was counted in
  const made = await ask("remove", { text, line });
  if (text !== store.text) throw new Refused("The orders changed meanwhile. Try again.", 409);
  change(made.text);
  await foresee().catch(complain);
}
