/** A force's load against what it can bear, and why it cannot move. */

import { figure, h } from "../dom.js";

/** @param {Pick<import("../types.js").Details, "gauges">} force */
export function gauges(force) {
  return force.gauges.map(([name, used, room]) => {
    const level = h("div", { class: "level" });
    level.style.width = `${Math.min(100, (100 * used) / (room || 1))}%`;
    const over = used > room && h("b", { class: "alarm" }, `, ${figure(used - room)} over`);
    return h(
      "div",
      { class: over ? "gauge over" : "gauge" },
      h("span", {}, name),
      h("span", {}, `${figure(used)} of ${figure(room)}`, over),
      h("div", { class: "track" }, level),
    );
  });
}

/** @param {Pick<import("../types.js").Details, "stuck">} force */
export const hindrance = ({ stuck }) =>
  stuck && h("p", { class: "callout alarm" }, h("b", {}, "It cannot move: "), `${stuck}.`);
