/** The screens beside the map, in the order of their tabs. */

import { drawMessages } from "./messages.js";
import { drawNewspaper } from "./newspaper.js";
import { drawReport } from "./report.js";
import { drawRulebook } from "./rulebook.js";

/**
 * @typedef {object} Screen
 * @property {string} id
 * @property {string} title
 * @property {string[]} [uses] where it is offered, of "play", "watch" and "offline"; else in all
 * @property {boolean} [follows] whether it follows a change of turn itself, so as to spare its form
 * @property {(page: HTMLElement, turn: number) => Promise<void>} draw
 */

const ONLINE = ["play", "watch"];

/** @type {Screen[]} */
export const SCREENS = [
  { id: "report", title: "Report", draw: drawReport },
  { id: "messages", title: "Messages", uses: ONLINE, follows: true, draw: drawMessages },
  { id: "newspaper", title: "Newspaper", uses: ONLINE, follows: true, draw: drawNewspaper },
  { id: "rulebook", title: "Rulebook", draw: drawRulebook },
];
