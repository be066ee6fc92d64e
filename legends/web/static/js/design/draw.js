/** Draw: terrain, roads and rivers, the map's size, and copies of a part of it. */

import { byId, capital, fill, h, svg } from "../dom.js";
import { coloursOf, inks } from "../map/colours.js";
import { square } from "../map/figures.js";
import { swatch } from "../map/tools.js";
import { askPlace, askRectangle, chart, outlineAim, rectangleTool, useTool } from "./board.js";
import { asking, labelled, numbered, select, toggle } from "./controls.js";
import { draft, edit } from "./draft.js";

/** @import {Handlers} from "../map/chart.js" */
/** @import {Place} from "../types.js" */

const FEATURES = /** @type {const} */ (["road", "river", "barrier"]);
/** @type {[string, string][]} */
const HOWS = [
  ["mirror", "Mirrored east to west"],
  ["flip", "Mirrored north to south"],
  ["half", "Turned half round"],
  ["right", "Turned a quarter right"],
  ["left", "Turned a quarter left"],
  ["copy", "As it is"],
];

const held = { tool: "Brush", paint: "forest", erase: false, width: 1 };
const palette = h("div", { class: "stack close" });

const terrains = () => Object.values(chart.sheets?.signs.terrains ?? {});
const feature = () => FEATURES.find((each) => each === held.paint);
const paint = () => ({ paint: held.paint, erase: held.erase });

/** @type {(from: Place, to: Place) => Place[]} so that a quick stroke leaves no gap */
function line([x, y], [u, v]) {
  const steps = Math.max(Math.abs(u - x), Math.abs(v - y), 1);
  return Array.from({ length: steps + 1 }, (_, n) => [
    Math.round(x + ((u - x) * n) / steps),
    Math.round(y + ((v - y) * n) / steps),
  ]);
}

let strokes = 0;

/**
 * It is shown in flat colour until the server has said what it became.
 * @param {Place} start
 */
function stroke(start) {
  /** @type {Map<string, Place>} */
  const places = new Map();
  const [reach, own] = [feature() ? 0 : (held.width - 1) / 2, ++strokes];
  let last = start;
  const to = (/** @type {Place} */ next) => {
    for (const [x, y] of line(last, next)) {
      for (let i = x - reach; i <= x + reach; i++) {
        for (let j = y - reach; j <= y + reach; j++) {
          if (chart.holds([i, j])) places.set(`${i},${j}`, [i, j]);
        }
      }
    }
    last = next;
    chart.mark("stroke", [
      { runs: [...places.values()].map(square), style: "stroke", filled: true },
    ]);
  };
  const cancel = () => own === strokes && chart.mark("stroke", []);
  const drop = () =>
    edit({ do: "brush", places: [...places.values()], ...paint() }).finally(cancel);
  to(start);
  return { to, drop, cancel };
}

/** @type {Record<string, Handlers>} */
const TOOLS = {
  Brush: { grab: stroke, pick: (place) => stroke(place).drop() },
  Fill: { pick: (place) => edit({ do: "fill", place, ...paint() }) },
  Rectangle: rectangleTool((corners) => edit({ do: "rectangle", corners, ...paint() })),
  Pan: {},
};

/** @param {Partial<typeof held>} change */
function hold(change) {
  Object.assign(held, change);
  useTool(TOOLS[held.tool]);
  const land = terrains().find(({ name }) => name === held.paint);
  const colour = land ? coloursOf(land).fill : inks()[held.erase ? "mist" : (feature() ?? "mist")];
  byId("map").style.setProperty("--paint", colour);
  /** @type {(name: string, picture: Element | null, erase?: boolean) => HTMLElement} */
  const pot = (name, picture, erase = false) => {
    const words = erase ? `No ${name}` : capital(name);
    const tool = held.tool === "Pan" ? "Brush" : held.tool;
    const isHeld = held.paint === name && held.erase === erase;
    return toggle([picture, words], words, isHeld, () => hold({ paint: name, erase, tool }));
  };
  const ways = FEATURES.flatMap((name) => {
    const d = name === "barrier" ? "M3 3l8 8m0-8l-8 8" : "M1 11C6 11 8 3 13 3";
    const path = svg("path", { d, fill: "none", stroke: inks()[name], "stroke-width": 2 });
    const picture = svg("svg", { viewBox: "0 0 14 14", "aria-hidden": true }, path);
    return [pot(name, picture), pot(name, null, true)];
  });
  const tools = Object.keys(TOOLS).map((tool) =>
    toggle(tool, tool, tool === held.tool, () => hold({ tool })),
  );
  const widths = [1, 3, 5].map((width) =>
    toggle(`${width}`, `${width}`, width === held.width, () => hold({ width, tool: "Brush" })),
  );
  const lands = terrains().map((terrain) => pot(terrain.name, swatch(terrain)));
  fill(
    palette,
    h("h2", {}, "Tool"),
    h("div", { class: "palette" }, tools),
    h("div", { class: "row", role: "group", "aria-label": "Brush width" }, "Brush width", widths),
    h("h2", {}, "Paint"),
    h("div", { class: "palette" }, lands, ways),
  );
}

function resizing() {
  const sides = ["north", "south", "west", "east"].map((side) => numbered(capital(side), side, 0));
  const lands = terrains().map(({ name }) => /** @type {[string, string]} */ ([name, name]));
  return asking(
    "Resize",
    (values) => edit({ do: "resize", ...values }),
    h("p", { class: "quiet minor" }, "Provinces to add on each side. A minus cuts them off."),
    h("div", { class: "fields" }, sides),
    labelled("New ground", select(lands, "sea", { name: "paint" })),
  );
}

function stamping() {
  const players = draft.lists.player ?? [];
  const choose = (/** @type {Record<string, string>} */ { how, from, to: heir }) =>
    askRectangle("Drag out the part, or pick one corner of it.", (corners) => {
      const size = [0, 1].map((n) => corners[1][n] - corners[0][n]);
      const [across, down] = ["left", "right"].includes(how) ? size.reverse() : size;
      const forces = from ? { forces: true, owners: { [from]: Number(heir) } } : { forces: false };
      askPlace(
        "Pick the north-west corner of the copy.",
        (to) => edit({ do: "stamp", corners, to, how, ...forces }),
        ([x, y]) => outlineAim([x, y], [x + across, y + down]),
      );
    });
  return asking(
    "Choose the part",
    choose,
    labelled("The copy is", select(HOWS, "mirror", { name: "how" })),
    labelled(
      "Copy the start of",
      select([["", "No one: ground only"], ...players], "", { name: "from" }),
    ),
    labelled("And give it to", select(players, players[1]?.[0], { name: "to" })),
  );
}

/** @type {(options: {canResize: boolean}) => import("./types.js").Screen} */
export const drawing = ({ canResize }) => ({
  title: "Draw",
  show() {
    const keys = "On the map, arrow keys point and Enter paints. The middle button pans.";
    fill(
      byId("side"),
      palette,
      h("details", {}, h("summary", {}, "Mirror or turn a part"), stamping()),
      canResize && h("details", {}, h("summary", {}, "Resize the map"), resizing()),
      h("p", { class: "quiet minor" }, keys),
    );
    hold({});
  },
});
