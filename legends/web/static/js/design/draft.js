/** The world that is being edited. The server keeps it, and takes one change at a time. */

import { complain, tell } from "../alerts.js";
import { several } from "../dom.js";
import { ask, isPassing, oneAtATime, Refused, whenBack } from "../server.js";
import { leftOver, noteAsked, noteSettled, offerSetAside, setAside } from "./undelivered.js";

/** @import {Change, Edit, Entry, Fairness, Form, Problem, Status} from "./types.js" */

const CHECK_PAUSE = 600;
const STALE =
  "The world was changed elsewhere, or an answer was lost. It is now shown as it stands.";

export const draft = {
  status: /** @type {Status} */ ({}),
  /** @type {Record<string, Form>} */
  forms: {},
  /** @type {Record<string, [string, string][]>} */
  lists: {},
  /** @type {Record<string, Entry[]>} */
  outline: {},
  /** @type {{revision: string, problems: Problem[], fairness: Fairness | null}} */
  check: { revision: "", problems: [], fairness: null },
  /** Changes that the server has not yet answered. */
  waiting: 0,
};

/** @typedef {"status" | "lists" | "loaded" | "ready" | "changed" | "checked" | "chosen"} Topic */
/** @type {[Topic, (change: Change) => unknown][]} */
const listeners = [];

/** @type {(topic: Topic, react: (change: Change) => unknown) => void} */
export const on = (topic, react) => void listeners.push([topic, react]);

/** @type {(topic: Topic, change?: any) => Promise<unknown>} */
export const announce = (topic, change) =>
  Promise.all(listeners.map(([wanted, react]) => wanted === topic && react(change)));

/** A new name changes only the suggestions, which can wait for the next check. */
let isRenamed = false;

/** It grows with the world, so no change waits for it. */
export const recheck = oneAtATime(async () => {
  if (isRenamed) await fetchForms();
  [draft.check, draft.outline] = await Promise.all([ask("check"), ask("outline")]);
  await announce("checked");
});
let checking = 0;

async function fetchForms() {
  isRenamed = false;
  Object.assign(draft, await ask("forms"));
  await announce("lists");
}

/** Fetches everything afresh. */
export const reload = oneAtATime(async () => {
  draft.status = await ask("status");
  await announce("status");
  if (!draft.status.started) return;
  [draft.outline] = await Promise.all([ask("outline"), fetchForms()]);
  await announce("loaded");
  announce("ready"); // not waited for, since a screen may ask for work in turn
  recheck();
});

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Counts the times that the page proved out of date. What was asked before then is dropped. */
let era = 0;

/**
 * Does work that reads or changes the draft, after all that was asked before it.
 * @template T
 * @param {() => Promise<T>} work
 */
export function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done.then((result) => result); // so that a failure that none handles is reported
}

/**
 * Waits out a cut line. A change names its revision, so a second sending cannot be done twice.
 * @type {(path: string, body: object) => Promise<Change>}
 */
async function deliver(path, body) {
  for (;;) {
    try {
      return await ask(path, { revision: draft.status.revision, ...body });
    } catch (error) {
      if (!isPassing(error)) throw error;
      complain(error);
      await new Promise((wake) => whenBack(() => wake(null)));
    }
  }
}

/** @type {(path: string, edits?: Edit[]) => Promise<Change>} */
function send(path, edits) {
  const [asked, wanted] = [era, { path, edits }];
  draft.waiting++;
  noteAsked(wanted, draft.status.revision);
  announce("status");
  return inTurn(async () => {
    try {
      if (asked !== era) throw new Refused(STALE, 409);
      const change = await deliver(path, { edits });
      draft.status = change.status;
      noteSettled(wanted, draft.status.revision);
      await announce("changed", change);
      const isReshaped = change.made.length + change.gone.length > 0;
      if (change.lists && (isReshaped || change.reload)) await fetchForms();
      else isRenamed ||= change.lists;
      clearTimeout(checking);
      checking = setTimeout(recheck, isReshaped ? 0 : CHECK_PAUSE);
      return change;
    } catch (error) {
      const status = error instanceof Refused ? error.status : null;
      if (noteSettled(wanted, draft.status.revision) && status !== 400) setAside([wanted]);
      offerSetAside(edit);
      if (!(status === 409 && asked === era)) throw error;
      era++;
      await reload();
      throw new Refused(STALE, 409);
    } finally {
      draft.waiting--;
      announce("status");
    }
  });
}

/** @param {Edit[]} edits all or none, as one step to undo */
export const edit = (...edits) => send("edit", edits);

/** Makes or offers the changes that a closed page could not send. */
export async function resume() {
  if (!draft.status.started) return;
  const left = leftOver(draft.status.revision);
  offerSetAside(edit);
  if (!left.length) return;
  await Promise.all(left.map(({ path, edits }) => send(path, edits)));
  await reload();
  tell(
    `The world now holds the ${several(left.length, "change")} that had not reached the server.`,
  );
}

/** @param {"undo" | "redo"} way */
export async function retrace(way) {
  await queue;
  if (!draft.status[way]) return;
  await send(way);
}

/** Takes up what another tab, or a text editor, has done meanwhile. */
export const catchUp = () =>
  inTurn(async () => {
    /** @type {Status} */
    const status = await ask("status");
    if (status.revision !== draft.status.revision) {
      era++;
      return reload();
    }
    draft.status = status;
    await announce("status");
  });
