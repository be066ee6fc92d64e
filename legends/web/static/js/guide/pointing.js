/** Marks what a task asks the player to click, on whichever screen they are. */

import { byId } from "../dom.js";
import { forceOf, isPresent, set, store, watch } from "../store.js";

/** @import {Place} from "../types.js" */
/** @typedef {{force: string | null, clicks: string[], places: Place[]}} Aim */

/** @type {Aim | null} */
let aim = null;
/** @type {HTMLElement[]} */
let marked = [];
let frame = 0;

/** @param {string} selector */
const shown = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]).filter(
    (each) => each.checkVisibility() && !byId("guide").contains(each),
  );

/** @param {Element} control */
export const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent ?? "";

/** @param {string[]} names of controls, or of a report's parts. One that is pressed already needs no click. */
const called = (names) =>
  shown(
    ":is(a, button, input, [data-kind] h2):not([aria-current], [aria-pressed=true], :disabled)",
  ).filter((control) => names.some((name) => nameOf(control).startsWith(name)));

/** @param {Aim} aim */
function controls({ force, clicks, places }) {
  const isLoading = location.hash === `#load/${force}`;
  // A new goal takes the old one's place, but any other wrong line must first be taken out.
  const mending = /** @type {HTMLElement[]} */ ([...byId("guide").querySelectorAll(".mend")]);
  if (mending[0]?.checkVisibility() && !places.length) return mending;
  if (!force || !forceOf(force)) return called(clicks);
  if (!shown("#home").length) {
    const here = isLoading ? called(clicks) : [];
    const back = called(["Back to the map"]);
    return [here, back, shown("#tabs [href='#map']")].find((each) => each.length) ?? [];
  }
  if (!isPresent()) return shown("#turns button:not(:disabled)").slice(-1);
  if (store.chosen !== force) {
    const entry = shown(`#side .entry[data-key="${force}"]`);
    const signs = shown(`#map [data-ref="${force}"]`);
    return [...(entry.length ? entry : called(["← All forces", "Cancel"]).slice(0, 1)), ...signs];
  }
  const found = called(clicks);
  return found.length || !places.length ? found : shown("#side [data-key='Goal by name']");
}

function mark() {
  const now = aim ? controls(aim) : [];
  const key = (/** @type {HTMLElement | undefined} */ each) => each && nameOf(each);
  // Only a new mark is scrolled to, and none in a form or a report, which may still be being read.
  const isNew = aim?.force && key(now[0]) !== key(marked[0]);
  for (const each of marked) if (!now.includes(each)) each.removeAttribute("data-pointed");
  for (const each of now) each.setAttribute("data-pointed", "");
  if (isNew && !now[0]?.closest("#map, form")) now[0]?.scrollIntoView({ block: "nearest" });
  marked = now;
}

function markSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(mark);
}

/** @param {Aim | null} wanted */
export function pointAt(wanted) {
  aim = wanted;
  ring();
  markSoon();
}

/** Not while another force is chosen, which a click there would send. */
function ring() {
  const pointed = aim && [null, aim.force].includes(store.chosen) ? aim.places : [];
  if (`${pointed}` !== `${store.pointed}`) set({ pointed });
}

/** For the keyboard, and for a small screen. */
export function focusMarked() {
  mark();
  const control = marked[0]?.closest("a, button, input, select, summary, [tabindex]");
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  if (!marked[0]?.closest("#map")) marked[0]?.scrollIntoView({ block: "center" });
}

export function startPointing() {
  watch(["chosen"], ring);
  const changes = { childList: true, subtree: true, attributeFilter: ["open"] };
  new MutationObserver(markSoon).observe(document.body, changes);
  addEventListener("resize", markSoon);
}
