/** Gives back text that the server never got, or that a turn was run without. */

import { lower, raise } from "../alerts.js";
import { button, h } from "../dom.js";
import { store } from "../store.js";
import { change } from "./text.js";

const key = () => `unsaved orders ${location.pathname} ${store.game.name} ${store.game.player}`;

/**
 * The tab keeps a copy until the server has one, since a reload must not lose it.
 * @param {boolean} isUnsaved
 */
export function holdUnsaved(isUnsaved) {
  try {
    if (isUnsaved) sessionStorage.setItem(key(), store.text);
    else sessionStorage.removeItem(key());
  } catch {
    // A browser that allows no storage still asks before the page is left.
  }
}

/** Read before the first save can clear it. */
export function unsavedText() {
  try {
    return sessionStorage.getItem(key());
  } catch {
    return null;
  }
}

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
  raise(
    "left",
    "milestone",
    h("b", {}, words),
    button(taking, take),
    button("Dismiss", () => lower("left"), { class: "link" }),
    h("details", {}, h("summary", {}, "Show that text"), h("pre", { tabindex: 0 }, other)),
  );
}
