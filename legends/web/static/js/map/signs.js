/** The signs for what stands in a province, and where their names go. */

import { h, svg } from "../dom.js";

/** @import {Thing} from "../types.js" */

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * A name that has no room below its sign goes above it, or else is left to the readout.
 * Towns come first, and give way only to each other.
 * @param {HTMLElement} map
 */
export function placeNames(map) {
  const all = (/** @type {string} */ selector) => [...map.querySelectorAll(selector)];
  for (const name of all(".name")) name.classList.remove("above", "crowded");
  const signs = all(".spot > .sign, .spot .tag").map((each) => ({
    spot: each.closest(".spot"),
    box: each.getBoundingClientRect(),
  }));
  // All are measured before any is changed, so that the page is laid out once.
  const names = [...all(".name.town"), ...all(".name:not(.town)")].map((name) => {
    const [below, cell] = [name, name.parentElement ?? name].map((e) => e.getBoundingClientRect());
    const top = cell.top + cell.bottom - below.bottom;
    return { name, below, above: new DOMRect(below.x, top, below.width, below.height) };
  });
  /** @type {DOMRect[]} */
  const taken = [];
  for (const { name, below, above } of names) {
    const shunned = name.matches(".town") ? [] : signs.filter((s) => s.spot !== name.parentElement);
    const isFree = (/** @type {DOMRect} */ box) =>
      !taken.some((each) => overlap(box, each)) && !shunned.some((each) => overlap(box, each.box));
    const box = (name.matches(".region") ? [below] : [below, above]).find(isFree);
    if (box) taken.push(box);
    if (box !== below) name.classList.add(box ? "above" : "crowded");
  }
}

/** @type {Record<string, string>} */
const PATHS = {
  town: "M2 19V5h3.500v3h2.700V5h3.600v3h2.700V5H18v14h-5.500v-3.500a2.500 2.500 0 0 0-5 0V19z",
  legion: "M3 2h14v8c0 5-4 8-7 9-3-1-7-4-7-9z",
  fleet: "M1 13h18l-4 6H5zM9 1v10H3zM11 3l6 8h-6z",
  "cloud castle": "M5 18a4 4 0 0 1 0-8V3h3v2h4V3h3v7a4 4 0 0 1 0 8z",
  lair: "M1 18C1 -2 19 -2 19 18h-5c0-10-8-10-8 0z",
  place: "M10 4l5 6-5 6-5-6z",
  region: "M3 3h14v14H3z",
  plunder: "M6 1h8l-2 5c8 4 9 13-2 13S0 10 8 6z",
  "spied on": "M0 10C5 2 15 2 20 10 15 18 5 18 0 10zm7 0a3 3 0 0 0 6 0 3 3 0 0 0-6 0z",
  battle: "M10 0l2 6 6-3-3 6 5 2-6 2 3 6-6-4-2 5-2-6-6 3 4-6-5-2 6-2-3-6 5 4z",
};
const FLAG = "M9.500 6V-4l7 2.500-6 2.500v5z"; // a rival's town flies one
const RELATIONS = ["other", "neutral", "ally", "own"];

/**
 * @param {string} kind
 * @param {string} relation
 */
export function sign(kind, relation) {
  const d = (PATHS[kind] ?? PATHS.legion) + (kind === "town" && relation === "other" ? FLAG : "");
  const attributes = {
    class: `sign ${kind === "lair" ? kind : relation}`,
    viewBox: "-1 -1 22 22",
    "aria-hidden": true,
  };
  return svg("svg", attributes, svg("path", { d }));
}

/**
 * On the GM's map each player has a colour. The golden angle keeps near numbers far apart.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {number | undefined} player
 */
export function coloured(element, player) {
  if (player) {
    const [lightness, hue] = [0.4 + 0.08 * (player % 3), (125 + 137.5 * player) % 360];
    element.style.setProperty("--livery", `oklch(${lightness} 0.17 ${hue})`);
  }
  return element;
}

/**
 * Whatever can be chosen with one click carries its `data-ref`.
 * @param {Thing[]} things
 * @param {boolean} fought
 * @param {string | null} chosen
 */
export function spot(things, fought, chosen) {
  const first = (/** @type {string} */ kind) => things.find((thing) => thing.kind === kind);
  const town = first("town") ?? first("lair") ?? first("place");
  const keep = town && coloured(sign(town.kind, town.relation), town.player);
  if (town?.relation === "own") keep?.setAttribute("data-ref", town.ref);
  if (town?.ref === chosen) keep?.classList.add("chosen");
  const standing = RELATIONS.flatMap((relation) =>
    things.filter((thing) => thing.relation === relation && thing.ref && thing !== town),
  );
  const party = (/** @type {Thing} */ thing) => thing.player ?? thing.relation;
  const tags = [...new Set(standing.map(party))].map((each) => {
    const forces = standing.filter((thing) => party(thing) === each);
    const top = forces.find((force) => force.ref === chosen) ?? forces[0];
    const ref = top.relation === "own" ? (forces.length > 1 ? "" : top.ref) : null;
    const tag = h(
      "div",
      { class: `tag ${top.relation} ${top.ref === chosen ? "chosen" : ""}`, "data-ref": ref },
      sign(top.kind, top.relation),
      h("span", {}, top.id ?? top.ref, forces.length > 1 && ` +${forces.length - 1}`),
    );
    return coloured(tag, top.player);
  });
  return h(
    "div",
    { class: "spot" },
    keep,
    town && h("span", { class: `name ${town.kind}` }, town.name),
    first("region") && h("span", { class: "name region" }, first("region")?.name),
    h("div", { class: "tags" }, tags),
    fought && sign("battle", "battle"),
    first("plunder") && sign("plunder", "plunder"),
    first("spied on") && sign("spied on", "spied"),
  );
}
