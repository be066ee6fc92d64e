/** What must be read or answered, above every screen. */

import { button, byId, h } from "./dom.js";
import { isCut, Refused, whenBack, wordsOf } from "./server.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * It takes the place of the last on the same topic.
 * @param {string} topic
 * @param {string} tone
 * @param {import("./dom.js").Child[]} children
 */
export function raise(topic, tone, ...children) {
  lower(topic);
  const element = h("div", { class: `callout ${tone}` }, ...children);
  shown.set(topic, element);
  byId("alerts").append(element);
}

/** @param {string} topic */
export function lower(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** @param {string} topic */
export const isRaised = (topic) => shown.has(topic);

/**
 * @param {string} words
 * @param {string} tone
 */
export function tell(words, tone = "", topic = "told") {
  raise(topic, tone, h("span", {}, words), dismiss(topic));
}

/** @param {string} topic */
export const dismiss = (topic) => button("Dismiss", () => lower(topic), { class: "link" });

/** @type {(summary: string, text: string) => HTMLElement} */
export const folded = (summary, text) =>
  h("details", {}, h("summary", {}, summary), h("pre", { tabindex: 0 }, text));

const lowerCut = () => lower("cut");

/** @param {any} error */
export function complain(error) {
  if (isCut(error)) {
    // Work that fails behind a click must not hide the fuller words on the click.
    if (!shown.get("cut")?.textContent?.startsWith(error.message)) {
      tell(error.message, "alarm", "cut");
    }
    whenBack(lowerCut);
  } else if (error?.status === 401) {
    const link = h("a", { href: ".", target: "_blank" }, "Sign in, in a new tab");
    raise("signed out", "alarm", h("span", {}, wordsOf(error)), link);
  } else tell(wordsOf(error), "alarm");
}

/** Shows every failure that nothing else has handled. */
export function showFailures() {
  addEventListener("unhandledrejection", (event) => {
    if (event.reason instanceof Refused) event.preventDefault();
    complain(event.reason);
  });
}
