/** A battle on its grid, round by round, with each round's rolls and sums beside it. */

import { cell } from "../blocks.js";
import { button, figure, fill, h, svg } from "../dom.js";
import { key, picture, shape } from "../shapes.js";

/** @import {Block, Row} from "../blocks.js" */
/** @import {Drawing, Shape} from "../shapes.js" */
/** @import {Place} from "../types.js" */
/** @typedef {{id: string, label: string, shapes: Shape[], whole: number}} Fighter */
/** @typedef {{title: string, marks: Record<string, [Place, number, boolean]>, blows: [Place, Place, string][], log: Row[]}} Frame */

const PAUSE = 1100;
const HEALTH = { x: 1, y: 10.9, height: 1.1, fill: "#25803f" };
/** @type {Record<string, Record<string, string | number>>} */
const BLOWS = {
  hit: { stroke: "#c4271c", "stroke-width": 1.1 },
  miss: { stroke: "#55554e", "stroke-width": 0.5, "stroke-dasharray": "1 1.5" },
  spell: { stroke: "#7a2fb5", "stroke-width": 1.1, "stroke-dasharray": "3 1.8" },
};

/** @param {Fighter} fighter */
function token({ shapes }) {
  const [health, title] = [svg("rect", HEALTH), svg("title")];
  const veil = svg("g");
  const element = svg("g", { class: "token" }, title, shapes.map(shape), veil, health);
  return { element, health, title, veil };
}

/**
 * The signs that only a replay has.
 * @param {number} side of a square
 */
function ownKey(side) {
  const entry = (/** @type {SVGElement} */ drawn, /** @type {string} */ words) =>
    h("li", {}, svg("svg", { viewBox: `0 0 ${side} ${side}`, "aria-hidden": true }, drawn), words);
  const line = `M0 ${side}L${side} 0`;
  return [
    entry(svg("rect", { ...HEALTH, y: side / 2, width: 10 }), "hit points left"),
    ...Object.entries(BLOWS).map(([kind, pen]) => entry(svg("path", { d: line, ...pen }), kind)),
  ];
}

/**
 * @param {Block} field a Battlefield block
 * @param {{fighters: Fighter[], frames: Frame[], veil: Shape, key: Drawing[], note: string}} battle
 */
export function replay(field, battle) {
  const { fighters, frames } = battle;
  const holder = h("div", { class: "replay" });
  const side = field.square;
  const box = `-12 -10 ${field.across * side + 14} ${field.down * side + 12}`;
  const named = { class: "picture", role: "img", "aria-label": "The battlefield" };
  const [grid, blows, tokens] = [picture(field.ground, box, named), svg("g"), fighters.map(token)];
  grid.append(blows, ...tokens.map((each) => each.element));
  const slider = h("input", {
    type: "range",
    max: frames.length - 1,
    value: 0,
    "aria-label": "Round",
  });
  const rolls = h("div", {
    class: "rolls stack close",
    tabindex: 0,
    role: "log",
    "aria-label": "Rolls",
  });
  const player = button("Play", () => (timer ? stop() : play()), { class: "primary" });
  let timer = 0;

  function show(round = slider.valueAsNumber) {
    slider.valueAsNumber = round;
    const frame = frames[slider.valueAsNumber];
    for (const [index, { id, label, whole }] of fighters.entries()) {
      const [{ element, health, title, veil }, mark] = [tokens[index], frame.marks[id]];
      element.style.display = mark ? "" : "none";
      if (!mark) continue;
      const [[x, y], left, hidden] = mark;
      element.style.transform = `translate(${(x - 1) * side}px, ${(y - 1) * side}px)`;
      fill(veil, hidden && shape(battle.veil));
      health.setAttribute("width", String((10 * Math.max(left, 0)) / whole));
      title.textContent = `${label}: ${figure(left)} of ${figure(whole)} hit points`;
    }
    const middle = (/** @type {Place} */ place) => place.map((n) => (n - 0.5) * side).join(" ");
    const line = (/** @type {Frame["blows"][0]} */ [from, to, kind]) =>
      svg("path", { d: `M${middle(from)}L${middle(to)}`, ...BLOWS[kind] });
    fill(blows, frame.blows.map(line));
    const deeds = frame.log.map(([who, what]) => h("div", {}, h("b", {}, cell(who)), cell(what)));
    const none = h("p", { class: "quiet" }, "No one did anything that you saw.");
    fill(rolls, h("h3", {}, frame.title), deeds.length ? deeds : none);
    slider.ariaValueText = frame.title;
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
    player.textContent = "Play";
  }

  function play() {
    const isOver = () => slider.valueAsNumber >= frames.length - 1;
    show(isOver() ? 0 : slider.valueAsNumber + 1);
    player.textContent = "Pause";
    timer = setInterval(() => {
      if (isOver() || !holder.isConnected) stop();
      else show(slider.valueAsNumber + 1);
    }, PAUSE);
  }

  const step = (/** @type {number} */ by) => [stop(), show(slider.valueAsNumber + by)];
  slider.oninput = () => step(0);
  const controls = h(
    "div",
    { class: "row" },
    player,
    button("‹", () => step(-1), { "aria-label": "Round before", "data-repeats": true }),
    button("›", () => step(1), { "aria-label": "Next round", "data-repeats": true }),
    slider,
  );
  const signs = key([...field.sides, ...battle.key], side);
  signs.append(...ownKey(side));
  const note = h("p", { class: "quiet fine" }, battle.note);
  fill(holder, h("div", { class: "stack close" }, controls, grid, signs, note), rolls);
  show(0);
  return holder;
}
