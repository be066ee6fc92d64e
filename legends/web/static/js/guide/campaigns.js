/** What follows the lessons: a campaign against the autoplayer. */

import { button, capital, fill, h } from "../dom.js";
import { ask } from "../server.js";

export async function campaignOffer() {
  /** @type {{levels: string[], games: {name: string, turn: number}[]}} */
  const { levels, games } = await ask("campaigns");
  const said = h("p", { role: "status" });
  const start = async (/** @type {string} */ level) => {
    if (said.textContent) return;
    fill(said, "Making a new world…");
    try {
      location.assign(`${await ask("campaigns", { level })}/#report`);
    } finally {
      fill(said);
    }
  };
  const choice = (/** @type {string} */ level, /** @type {number} */ n) =>
    button(capital(level), () => start(level), { class: n ? "" : "primary" });
  return h(
    "div",
    { class: "stack close" },
    games.map(({ name, turn }) =>
      h("a", { href: `${name}/` }, `Go on with ${name}, turn ${turn + 1}`),
    ),
    h(
      "p",
      {},
      h("b", {}, "Play a campaign of your own: "),
      "a new world, with three rivals played by the computer. How good should they be?",
    ),
    h("div", { class: "row", role: "group", "aria-label": "Start a campaign" }, levels.map(choice)),
    said,
  );
}
