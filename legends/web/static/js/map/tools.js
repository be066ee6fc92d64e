/** What lies over the map: the stepper through turns, and the key. */

import { button, byId, fill, h, svg } from "../dom.js";
import { coloursOf } from "./colours.js";
import { sign } from "./signs.js";

/** @import {Signs} from "../types.js" */

/**
 * @param {{turn: number, game: {first: number, turn: number}}} shown one turn of so many
 * @param {(turn: number) => void} show
 */
export function turnStepper({ turn, game }, show) {
  /** @type {(words: string, name: string, to: number) => HTMLElement} */
  const step = (words, name, to) =>
    button(words, () => show(to), {
      "aria-label": name,
      "data-repeats": true,
      disabled: to < game.first || to > game.turn,
    });
  return [
    step("‹", "Earlier turn", turn - 1),
    h("b", { "aria-live": "polite" }, `Turn ${turn}`),
    step("›", "Later turn", turn + 1),
    turn !== game.turn && step("Latest", "Latest turn", game.turn),
  ];
}

/** @param {import("../types.js").Terrain} terrain */
export function swatch(terrain) {
  const { fill, ink } = coloursOf(terrain);
  const paint = terrain.solid ? { fill: ink } : { fill: "none", stroke: ink, "stroke-width": 0.8 };
  return svg(
    "svg",
    { viewBox: "-7 -7 14 14", "aria-hidden": true },
    svg("path", { d: "M-7-7H7V7H-7z", fill }),
    svg("path", { d: terrain.sign, ...paint }),
  );
}

/** @param {Signs} signs */
export function drawKey(signs) {
  const lands = Object.values(signs.terrains).map((terrain) =>
    h("li", {}, swatch(terrain), `${terrain.name} ${terrain.cost}`),
  );
  const owners = { own: "yours", ally: "an ally's", other: "a rival's", neutral: "no one's" };
  const keeps = Object.entries(owners).map(([relation, whose]) =>
    h("li", {}, sign("town", relation), h("span", { class: `tag ${relation}` }, "id"), whose),
  );
  const note =
    "Zoom in to read each province's move cost. Mist lies on what is out of sight, and t3 means " +
    "last seen in turn 3. Thin brown arrows are last turn's routes, and violet ones your draft's. " +
    "A red cross is a barrier. A broken frame is a guard as last seen, and red if a foe's.";
  fill(
    byId("key"),
    h("summary", {}, "Key"),
    h("ul", { class: "key" }, lands),
    h(
      "ul",
      { class: "key" },
      keeps,
      ["battle", "lair"].map((kind) => h("li", {}, sign(kind, kind), kind)),
    ),
    h("p", { class: "quiet minor" }, note),
  );
}
