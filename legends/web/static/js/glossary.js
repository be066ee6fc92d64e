/** The bits of the rulebook that bear on what the player is choosing. */

import { h } from "./dom.js";
import { ask } from "./server.js";
import { watch } from "./store.js";

const MOST_PARAGRAPHS = 5;

/** @type {{rows: Record<string, string[]>, paragraphs: string[]} | undefined} */
let book;
watch(["game"], () => {
  book = undefined;
});

async function opened() {
  book ??= /** @type {NonNullable<typeof book>} */ (await ask("glossary"));
  return book;
}

/**
 * What the rulebook's tables say of each item, race, spell or the like among the values.
 * @param {Record<string, unknown>} values
 */
export async function lookUp(values) {
  const { rows } = await opened();
  const words = [...new Set(Object.values(values).flat(2).map(String))];
  return words
    .filter((word) => /^\D/.test(word) && Object.hasOwn(rows, word))
    .map((word) => h("p", {}, h("b", {}, `${word}. `), rows[word].join(". ")));
}

/**
 * The paragraphs that use any of the words, folded away.
 * @param {string} topic
 * @param {string[]} words
 */
export function readMore(topic, words) {
  const details = h("details", { class: "quiet minor" }, h("summary", {}, `The rules on ${topic}`));
  const unfold = async () => {
    const uses = (/** @type {string} */ text) => text.split(/\W+/).some((w) => words.includes(w));
    const found = (await opened()).paragraphs.filter(uses).slice(0, MOST_PARAGRAPHS);
    const told = found.length ? found : ["The rulebook says no more than is said here."];
    details.append(
      h(
        "div",
        { class: "stack close" },
        told.map((text) => h("p", {}, text)),
      ),
    );
  };
  details.addEventListener("toggle", unfold, { once: true });
  return details;
}
