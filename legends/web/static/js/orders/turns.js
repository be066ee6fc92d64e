/** Fetches the turn that the page is to show, and says what has become of the one that it showed. */

import { lower, raise } from "../alerts.js";
import { h } from "../dom.js";
import { ask, askFrom } from "../server.js";
import { store } from "../store.js";

/** @import {Game, Outlook, State} from "../types.js" */

/**
 * All that the page needs of the game as it stands, with the forecast of a text.
 * @param {(game: Game, state: State) => string} textFor
 * @returns {Promise<{game: Game, state: State, outlook: Outlook, foreseen: string}>}
 */
export async function fetchTurn(textFor) {
  const [game, state] = await Promise.all([ask("game"), ask("state")]);
  if (game.stage !== state.stage) return fetchTurn(textFor); // it was run between the two
  const foreseen = textFor(game, state);
  const outlook = await ask("forecast", { text: foreseen }, "POST", game.stage);
  askFrom(game.stage);
  return { game, state, outlook, foreseen };
}

/** This stays for as long as it is true. */
export function tellIfTakenBack() {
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
export function whatWasRun(old) {
  const { turn, revision, coming } = store.game;
  if (coming !== old.coming) return `Turn ${coming - 1} has been run.`;
  const isRunAgain = turn > old.turn || (turn === old.turn && revision !== old.revision);
  return isRunAgain ? `The GM took back turn ${turn}, and has run it again.` : "";
}
