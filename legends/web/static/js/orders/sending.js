/** Sends the draft, and says what became of it. */

import { dismiss, lower, raise, tell } from "../alerts.js";
import { h, several } from "../dom.js";
import { ask, isCut, isOutdated, Refused, whenBack, wordsOf } from "../server.js";
import { set, store } from "../store.js";
import { isSame, lastSeen, see, sync } from "./draft.js";
import { inTurn } from "./text.js";

/** Gives whether the draft's orders now count. A turn that is run meanwhile stops it. */
export function sendDraft() {
  const { game } = store;
  return inTurn(async () => {
    await sendIfMeant(game);
    return game === store.game && isSame();
  }, false);
}

/**
 * Asks first, if the draft has faults or no orders.
 * @param {import("../types.js").Game} game as the page showed it at the click
 */
async function sendIfMeant(game) {
  // Asked first, so that most failures come while it is certain that nothing was sent.
  const { stage } = await ask("state").catch(unsent);
  if (stage !== game.stage) {
    await sync();
    return tell("Nothing was sent, since the game had moved on. Check your draft first.", "alarm");
  }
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
  const asked = { text: store.text, turn: store.game.coming, seen: lastSeen() };
  try {
    const { stands, words, sent } = await ask("send", asked).catch(failed);
    // With a TURN line, they may have been kept for a later turn.
    const counts = stands && sent && sent.mark !== asked.seen;
    if (counts) see(sent);
    set({ state: { ...store.state, sent } });
    for (const topic of ["cut", "unsent", "turn"]) lower(topic);
    const show = counts && h("a", { href: "#counting" }, "See the orders that count");
    raise("told", counts ? "good" : "alarm", h("span", {}, words.join(" ")), show, dismiss("told"));
  } finally {
    await sync();
  }
}

/**
 * The orders may have arrived though no answer did, so the server is asked what it holds.
 * @param {unknown} error
 */
async function failed(error) {
  if (!isCut(error)) return unsent(error);
  const state = await ask("state").catch(() => null);
  if (state && (state.sent?.mark ?? null) === lastSeen()) return unsent(error);
  whenBack(remind);
  const doubt = "Your orders may not have been sent. The strip above will say which count.";
  throw new Refused(`${wordsOf(error)} ${doubt}`, 0);
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function unsent(error) {
  if (!(error instanceof Refused) || isOutdated(error)) throw error;
  if (isCut(error)) whenBack(remind);
  const isSaid = /nothing was/i.test(error.message);
  throw new Refused(isSaid ? error.message : `${error.message} Nothing was sent.`, error.status);
}

/** The alert of the failure goes when the server is back, but the orders have still not gone. */
async function remind() {
  await sync();
  if (store.state.sent && isSame()) return;
  tell("Your draft has not been sent. Press Send orders to try again.", "milestone", "unsent");
}
