/** Gives back text that the server never got, or that a turn was run without. */

import { dismiss, folded, lower, raise } from "../alerts.js";
import { button, h } from "../dom.js";
import { setStored, stored } from "../storage.js";
import { store } from "../store.js";
import { change } from "./text.js";

const name = () => `unsaved orders ${store.game.name} ${store.game.player}`;

/**
 * The tab keeps a copy until the server has one, since a reload must not lose it.
 * @param {boolean} isUnsaved
 */
export const holdUnsaved = (isUnsaved) => setStored(name(), isUnsaved ? store.text : null);

/** @type {() => string | null} read before the first save can clear it */
export const unsavedText = () => stored(name());

/** @param {string | null} unsaved */
export function offerLeftovers(unsaved) {
  const { game, state, text } = store;
  if (unsaved !== null && unsaved !== text) {
    change(unsaved);
    offer(
      "What you typed last had not been saved, and is back in your draft.",
      text,
      "Take the saved one",
    );
  } else if (game.left && !state.draft && !state.sent && !game.over) {
    offer(
      `Turn ${game.coming - 1} was run without your last draft, which was not sent.`,
      game.left,
      "Take it as my draft",
    );
  }
}

/**
 * @param {string} words
 * @param {string} other text
 * @param {string} taking what its button says
 */
function offer(words, other, taking) {
  const take = () => {
    change(other);
    lower("left");
  };
  const choices = [button(taking, take), dismiss("left")];
  raise("left", "milestone", h("b", {}, words), choices, folded("Show that text", other));
}
