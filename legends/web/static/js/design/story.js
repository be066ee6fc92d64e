/** A picture of which event leads to which. */

import { button, h, svg } from "../dom.js";
import { chosen, goTo } from "./chosen.js";

/** @typedef {{node: number, name: string, when: string, ends: boolean, depth: number}} Happening */
/** @typedef {{events: Happening[], links: {from: number, to: number, kind: string}[]}} Story */

const [WIDE, HIGH, ACROSS, DOWN] = [250, 58, 300, 66];
/** @type {Record<string, string>} */
const LINKS = {
  after: "must come before",
  unless: "rules out",
  gives: "gives or brings what is needed by",
};

/** @param {Story} story */
export function picture({ events, links }) {
  /** @type {number[]} how many stand in each column so far */
  const heights = [];
  /** @type {Map<number, number[]>} */
  const spots = new Map();
  const names = new Map(events.map(({ node, name }) => [node, name]));
  const boxes = events.map(({ node, name, when, ends, depth }) => {
    // It stands no higher than its first cause, so that most lines are short.
    const cause = links.find(
      ({ from, to, kind }) => to === node && kind !== "unless" && spots.has(from),
    );
    const row = Math.max(heights[depth] ?? 0, (spots.get(cause?.from ?? -1)?.[1] ?? 0) / DOWN);
    heights[depth] = row + 1;
    spots.set(node, [depth * ACROSS, row * DOWN]);
    const leads = links
      .filter(({ from }) => from === node)
      .map(({ to, kind }) => `It ${LINKS[kind] ?? LINKS.gives} ${names.get(to)}.`);
    const box = button([h("b", {}, name), h("small", {}, when)], () => goTo(node), {
      class: ends ? "ends" : "",
      title: [when, ...leads, ends ? "It ends the game." : ""].join("\n").trim(),
      "aria-current": node === chosen(),
      "data-key": node,
    });
    const px = { left: depth * ACROSS, top: row * DOWN, width: WIDE, height: HIGH };
    for (const [side, size] of Object.entries(px)) box.style.setProperty(side, `${size}px`);
    return box;
  });
  const lines = links.map(({ from, to, kind }) => {
    const [[a, b], [c, d]] = [from, to].map((node) => spots.get(node) ?? [0, 0]);
    const way = c > a ? -1 : 1; // it comes in from the left, or else bends back from the right
    const [x, y, u, v] = [a + WIDE, b + HIGH / 2, c > a ? c : c + WIDE, d + HIGH / 2];
    const curve = `M${x} ${y}C${x + 36} ${y} ${u + 36 * way} ${v} ${u} ${v}`;
    return svg("path", { class: kind, d: `${curve}m${8 * way} -5L${u} ${v}l${8 * way} 5` });
  });
  const drawing = h("div", { class: "story" }, svg("svg", { "aria-hidden": true }, lines), boxes);
  drawing.style.width = `${heights.length * ACROSS}px`;
  drawing.style.height = `${Math.max(0, ...heights.flat()) * DOWN}px`;
  const key = Object.entries(LINKS).map(([kind, words]) => {
    const line = svg("path", { class: kind, d: "M0 11h22" });
    return h("li", {}, svg("svg", { "aria-hidden": true }, line), words);
  });
  const ending = h("li", {}, "A double frame ends the game.");
  return [
    h("h2", {}, "Which event leads to which"),
    h("ul", { class: "key links" }, key, ending),
    drawing,
  ];
}
