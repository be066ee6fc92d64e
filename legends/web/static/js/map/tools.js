/** What lies over the map: the search box, the stepper through turns, and the key. */

import { button, byId, fill, h, svg } from "../dom.js";
import { isPresent, set, store } from "../store.js";
import { coloursOf } from "./colours.js";
import { chooseThing, entries } from "./panels.js";
import { sign } from "./signs.js";

/** @import {Place, Signs, Thing} from "../types.js" */

const MOST_FOUND = 8;

/** @param {string} words */
const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

/** @param {() => Thing[]} things */
export function startSearch(things) {
  const words = "Find a name, an id or x,y";
  const box = h("input", { type: "search", placeholder: words, "aria-label": words });
  const list = h("div", { "aria-live": "polite" });
  const take = (/** @type {Thing} */ thing) => {
    box.value = "";
    fill(list);
    chooseThing(thing);
    byId("map").focus();
  };
  const found = () => {
    const wanted = plain(box.value);
    const [, x, y] = /^(\d+)[ ,]+(\d+)$/.exec(wanted) ?? [];
    const province = { ref: "", name: "", kind: "province", relation: "neutral", owner: "" };
    const place = /** @type {Place} */ ([Number(x), Number(y)]);
    if (x) return [/** @type {Thing} */ ({ ...province, label: `${place}`, place })];
    const crew = new Map(store.outlook.forces.map((each) => [each.ref, each.characters.join()]));
    const names = (/** @type {Thing} */ t) =>
      plain([t.label, crew.get(t.ref), t.owner, t.kind].join(" "));
    const rank = (/** @type {Thing} */ t) =>
      t.ref.toLowerCase() === wanted ? 0 : plain(t.label).includes(wanted) ? 1 : 2;
    const fitting = things().filter((thing) => wanted && names(thing).includes(wanted));
    return fitting.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_FOUND);
  };
  box.oninput = () => {
    const none =
      box.value && h("p", { class: "callout" }, "Nothing that you know of is called that.");
    fill(list, found().length ? entries(found(), take) : none);
  };
  box.onkeydown = (event) => {
    if (event.key === "Enter" && found().length) take(found()[0]);
  };
  fill(byId("search"), box, list);
}

export function turnStepper() {
  const { turn, game } = store;
  /** @type {(words: string, name: string, to: number) => HTMLElement} */
  const step = (words, name, to) =>
    button(words, () => set({ turn: to, chosen: null }), {
      "aria-label": name,
      disabled: to < game.first || to > game.turn,
    });
  return [
    step("‹", "Earlier turn", turn - 1),
    h("b", { "aria-live": "polite" }, `Turn ${turn}`),
    step("›", "Later turn", turn + 1),
    !isPresent() && step("Latest", "Latest turn", game.turn),
  ];
}

/** @param {Signs} signs */
export function drawKey(signs) {
  const lands = Object.values(signs.terrains).map((terrain) => {
    const { fill, ink } = coloursOf(terrain);
    const paint = terrain.solid
      ? { fill: ink }
      : { fill: "none", stroke: ink, "stroke-width": 0.8 };
    const swatch = svg(
      "svg",
      { viewBox: "-7 -7 14 14", "aria-hidden": true },
      svg("path", { d: "M-7-7H7V7H-7z", fill }),
      svg("path", { d: terrain.sign, ...paint }),
    );
    return h("li", {}, swatch, `${terrain.name} ${terrain.cost}`);
  });
  const owners = { own: "yours", ally: "an ally's", other: "a rival's", neutral: "no one's" };
  const keeps = Object.entries(owners).map(([relation, whose]) =>
    h("li", {}, sign("town", relation), h("span", { class: `tag ${relation}` }, "id"), whose),
  );
  const note =
    "Zoom in to read each province's move cost. Mist lies on what is out of sight, and t3 means " +
    "last seen in turn 3. Thin brown arrows are last turn's routes, and violet ones your draft's. " +
    "A red cross is a barrier.";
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
