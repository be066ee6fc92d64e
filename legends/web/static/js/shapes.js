/** Draws the shapes of `present/shapes.py` as SVG. */

import { h, svg } from "./dom.js";

/** @typedef {{type: string} & Record<string, any>} Shape */
/** @typedef {{words: string, shapes: Shape[]}} Drawing */

/** @type {Record<string, string>} */
const ANCHORS = { left: "start", centre: "middle", right: "end" };

/**
 * @param {Shape} s
 * @returns {SVGElement}
 */
export function shape(s) {
  const width = s.width ?? 0.5;
  const paint = { fill: s.fill ?? "none", stroke: s.stroke, "stroke-width": width };
  switch (s.type) {
    case "trace": {
      const dashes = s.dash ? `${s.dash} ${s.dash + width}` : null;
      return svg("path", { d: s.path, "stroke-dasharray": dashes, ...paint });
    }
    case "boxes": {
      const box = (/** @type {number[]} */ [x, y, w, t]) => `M${x} ${y}h${w}v${t}h${-w}z`;
      return svg("path", { d: s.boxes.map(box).join(""), ...paint });
    }
    case "disc":
      return svg("circle", { cx: s.centre[0], cy: s.centre[1], r: s.radius, ...paint });
    case "group": {
      const placed = (/** @type {number[]} */ [x, y]) =>
        svg("g", { transform: `translate(${x} ${y}) scale(${s.scale ?? 1})` }, s.shapes.map(shape));
      return svg("g", {}, (s.places ?? [[0, 0]]).map(placed));
    }
    default: {
      const anchor = s.type === "label" ? ANCHORS[s.align ?? "left"] : "middle";
      const type = { "font-size": s.size, "font-weight": s.bold ? 700 : 400 };
      const where = { x: s.at[0], y: s.at[1], "text-anchor": anchor };
      return svg("text", { ...where, ...type, fill: s.colour ?? "#1b1b1f" }, s.words);
    }
  }
}

/**
 * @param {Shape[]} shapes
 * @param {string} viewBox
 * @param {import("./dom.js").Attributes} more
 */
export function picture(shapes, viewBox, more = { "aria-hidden": true }) {
  const round = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return svg("svg", { viewBox, ...round, ...more }, shapes.map(shape));
}

/**
 * @param {Drawing[]} drawings
 * @param {number} side of each sign
 */
export function key(drawings, side) {
  const box = `0 0 ${side} ${side}`;
  const entries = drawings.map((each) => h("li", {}, picture(each.shapes, box), each.words));
  return h("ul", { class: "key" }, entries);
}
