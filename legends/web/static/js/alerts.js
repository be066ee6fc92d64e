/** What must be read or answered, above every screen. */

import { button, byId, h } from "./dom.js";
import { wordsOf } from "./server.js";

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
export function tell(words, tone = "") {
  const close = button("Dismiss", () => lower("told"), { class: "link" });
  raise("told", tone, h("span", {}, words), close);
}

/** @param {any} error */
export function complain(error) {
  if (error?.status !== 401) return tell(wordsOf(error), "alarm");
  const link = h("a", { href: "/", target: "_blank" }, "Sign in, in a new tab");
  raise("told", "alarm", h("span", {}, wordsOf(error)), link);
}
