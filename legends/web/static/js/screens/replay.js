/** A battle on its grid, round by round, with each round's rolls and sums beside it. */

import { complain } from "../alerts.js";
import { cell } from "../blocks.js";
import { button, figure, fill, h, svg } from "../dom.js";
import { ask } from "../server.js";
import { key, picture } from "../shapes.js";

/** @import {Block, Row} from "../blocks.js" */
/** @import {Place} from "../types.js" */
/** @typedef {{id: string, label: string, side: number, number: number | null, company: boolean, whole: number}} Fighter */
/** @typedef {{title: string, marks: Record<string, [Place, number, boolean]>, blows: [Place, Place, string][], log: Row[]}} Frame */

const PAUSE = 1100;
// A fill and a figure for each side, which differ in grey too.
const LIVERIES = [
  ["#1d3557", "#fff"],
  ["#ffffff", "#a01c1c"],
  ["#6b6b6b", "#fff"],
  ["#f0cf6e", "#1b1b1f"],
];
/** @type {Record<string, Record<string, string | number>>} */
const BLOWS = {
  hit: { stroke: "#c4271c", "stroke-width": 1.1 },
  miss: { stroke: "#55554e", "stroke-width": 0.5, "stroke-dasharray": "1 1.5" },
  spell: { stroke: "#7a2fb5", "stroke-width": 1.1, "stroke-dasharray": "3 1.8" },
};

/** @param {Fighter} fighter */
function token({ side, company, number }) {
  const [fill, ink] = LIVERIES[(side - 1) % LIVERIES.length];
  const body = { x: 1, y: 0.6, width: 10, height: 10, rx: company ? 1 : 5, fill };
  const type = { x: 6, y: 7.8, "font-size": 6, "font-weight": 700, "text-anchor": "middle" };
  const health = svg("rect", { x: 1, y: 10.9, height: 1.1, fill: "#25803f" });
  const title = svg("title");
  const element = svg(
    "g",
    { class: "token" },
    title,
    svg("rect", { ...body, stroke: "#1b1b1f", "stroke-width": 0.7 }),
    svg("text", { ...type, fill: ink }, number),
    health,
  );
  return { element, health, title };
}

/**
 * @param {HTMLElement} holder
 * @param {Block} field
 * @param {{fighters: Fighter[], frames: Frame[]}} battle
 */
function stage(holder, field, { fighters, frames }) {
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
      const [{ element, health, title }, mark] = [tokens[index], frame.marks[id]];
      element.style.display = mark ? "" : "none";
      if (!mark) continue;
      const [[x, y], left, hidden] = mark;
      element.style.transform = `translate(${(x - 1) * side}px, ${(y - 1) * side}px)`;
      element.style.opacity = hidden ? "0.4" : "1";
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
    button("‹", () => step(-1), { "aria-label": "Round before" }),
    button("›", () => step(1), { "aria-label": "Next round" }),
    slider,
  );
  const note = `${field.note} A red line is a hit, a dotted one a miss, and a dashed one a spell.`;
  const signs = [key([...field.sides, ...field.key], side), h("p", { class: "quiet fine" }, note)];
  fill(holder, h("div", { class: "stack close" }, controls, grid, signs), rolls);
  show(0);
}

/**
 * @param {Block} field a Battlefield block
 * @param {string} path of its rounds
 */
export function replay(field, path) {
  const holder = h("div", { class: "replay" });
  ask(path).then((battle) => stage(holder, field, battle), complain);
  return holder;
}
