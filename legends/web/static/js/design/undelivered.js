/** Changes that the server has not answered. The browser keeps them, even if the page is closed. */

import { folded, lower, raise } from "../alerts.js";
import { button, h, several } from "../dom.js";
import { keepUnder, kept, newKey } from "../storage.js";

/** @import {Edit} from "./types.js" */
/** @typedef {{path: string, edits?: Edit[]}} Asked */
/** @typedef {{revision: string, asked: Asked[]}} Waiting the first was asked of that revision */

const WINDOW = newKey();
/** @type {Asked[]} */
const waiting = [];

/** @param {string} revision */
const save = (revision) =>
  keepUnder("waiting", WINDOW, waiting.length ? { revision, asked: waiting } : undefined);

/** @type {(asked: Asked, revision: string) => void} */
export function noteAsked(asked, revision) {
  waiting.push(asked);
  save(revision);
}

/** @type {(asked: Asked, revision: string) => boolean} whether it was still waiting */
export function noteSettled(asked, revision) {
  const was = waiting.includes(asked);
  if (was) waiting.splice(waiting.indexOf(asked), 1);
  save(revision);
  return was;
}

/** For changes that cannot be sent as they are, since the world is not as it was. */
export function setAside(/** @type {Asked[]} */ asked) {
  const edits = asked.flatMap((each) => each.edits ?? []);
  if (edits.length) keepUnder("aside", newKey(), edits);
}

/**
 * Takes over what closed pages left.
 * @type {(revision: string) => Asked[]} those that were asked of the world as it still is
 */
export function leftOver(revision) {
  /** @type {Asked[]} */
  let fitting = [];
  /** @type {Record<string, Waiting>} */
  const all = kept("waiting") ?? {};
  for (const [window, each] of Object.entries(all)) {
    if (each.revision === revision && !fitting.length) fitting = each.asked;
    else setAside(each.asked);
    keepUnder("waiting", window, undefined);
  }
  return fitting;
}

/**
 * A part's number may now be another's, so its words are only shown, to be typed again.
 * @param {(...edits: Edit[]) => unknown} make
 */
export function offerSetAside(make) {
  /** @type {Record<string, Edit[]>} */
  const aside = kept("aside") ?? {};
  const edits = Object.values(aside).flat();
  if (!edits.length) return;
  const drawn = edits.filter((each) => !("node" in each || "parent" in each));
  const typed = edits.flatMap((each) => [...Object.values(each.values ?? {}), each.text]);
  const words = typed.filter(Boolean).join("\n");
  const forget = () => {
    for (const key of Object.keys(aside)) keepUnder("aside", key, undefined);
    lower("aside");
  };
  const again = button("Make the changes to ground and rules again", () => {
    again.remove();
    for (const [key, each] of Object.entries(aside))
      keepUnder(
        "aside",
        key,
        each.filter((edit) => !drawn.includes(edit)),
      );
    if (drawn.length === edits.length) forget();
    return make(...drawn);
  });
  const why = `${several(edits.length, "change")} got no answer from the server, and the world has been changed or opened afresh since. Look whether it holds what you meant.`;
  raise(
    "aside",
    "milestone",
    h("span", {}, why),
    words && folded("What you typed", words),
    drawn.length > 0 && again,
    button("Dismiss", forget, { class: "link" }),
  );
}
