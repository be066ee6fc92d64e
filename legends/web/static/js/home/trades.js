/** The best known buy and sale of each ware, each of which can start a trade route. */

import { button, capital, figure, h } from "../dom.js";
import { startingWith } from "../orders/fields.js";

/** @import {Force, Trade} from "../types.js" */
/** @import {MapState} from "./state.js" */

export const ROUTE = "ROUTE";

/** @param {Trade["buy"]} market */
const offer = ({ price, label, place, seen }) =>
  `${figure(price)} at ${label}, ${place}${seen === null ? "" : ` (seen in turn ${seen})`}`;

/**
 * @param {MapState} state
 * @param {Force} [force] that would make the trade; with none, the form asks
 */
export function bestTrades({ store, open }, force) {
  const order = store.game.orders.find(({ word }) => word === ROUTE);
  const able = store.outlook.offers[ROUTE]?.to ?? [];
  const isAble = force ? able.includes(force.ref) : able.length > 0;
  if (!order || !isAble || !store.game.trades.length || store.game.over) return null;
  const row = (/** @type {Trade} */ { item, buy, sell }) => {
    const stops = [
      [buy.place, [["BUY", item, null]]],
      [sell.place, [["SELL", item, null]]],
    ];
    const start = () => open({ ...order, parameters: startingWith(order.parameters, { stops }) });
    const marks = { class: "link", "aria-label": `Start a route in ${item}` };
    const gain = h("b", {}, `${capital(item)} gains ${figure(sell.price - buy.price)}`);
    return h(
      "div",
      {},
      h("div", { class: "spread" }, gain, button("Start a route…", start, marks)),
      h("p", { class: "quiet minor" }, `Buy for ${offer(buy)}. Sell for ${offer(sell)}.`),
    );
  };
  return h(
    "details",
    {},
    h("summary", {}, "Best known trades, in crowns for 100"),
    h("div", { class: "stack close" }, store.game.trades.map(row)),
  );
}
