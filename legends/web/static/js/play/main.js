/** Starts the player's page, and changes between its screens. */

import { showFailures } from "../alerts.js";
import { button, byId, fill, h } from "../dom.js";
import { startGuide } from "../guide/panel.js";
import { startHome } from "../home/screen.js";
import { startDraft } from "../orders/draft.js";
import { startEditor } from "../orders/editor.js";
import { drawLoading } from "../orders/loading.js";
import { startProblems } from "../orders/problems.js";
import { startStatus } from "../orders/status.js";
import { drawCounting } from "../screens/counting.js";
import { drawMessages, startUnread } from "../screens/messages.js";
import { drawNewspaper } from "../screens/newspaper.js";
import { drawReport } from "../screens/report.js";
import { drawRulebook } from "../screens/rulebook.js";
import { isOutdated, isPassing, Refused, whenBack, wordsOf } from "../server.js";
import * as shared from "../store.js";
import { store, watch } from "../store.js";

/**
 * @typedef {object} Screen
 * @property {string} id
 * @property {string} title
 * @property {string[]} [uses] where it is offered, of "play", "watch" and "offline"; else in all
 * @property {boolean} [follows] whether it follows a change of turn itself, so as to spare its form
 * @property {(page: HTMLElement, turn: number) => Promise<void>} draw
 */

const ONLINE = ["play", "watch"];

/** @type {Screen[]} those beside the map, in the order of their tabs */
const SCREENS = [
  { id: "report", title: "Report", draw: drawReport },
  { id: "messages", title: "Messages", uses: ONLINE, follows: true, draw: drawMessages },
  { id: "newspaper", title: "Newspaper", uses: ONLINE, follows: true, draw: drawNewspaper },
  { id: "rulebook", title: "Rulebook", draw: drawRulebook },
];

const main = byId("play");

const screens = () => SCREENS.filter((each) => !each.uses || each.uses.includes(store.use));

function drawTabs() {
  const tabs = [{ id: "map", title: "Map" }, { id: "orders", title: "Orders" }, ...screens()];
  const tab = (/** @type {{id: string, title: string}} */ { id, title }) => {
    const isUnread = store.unread.includes(id);
    const marks = {
      "aria-current": id === main.dataset.screen ? "page" : null,
      "aria-description": isUnread ? "unread" : null,
      class: isUnread ? "unread" : null,
    };
    return h("a", { href: `#${id}`, "data-key": id, ...marks }, title);
  };
  fill(byId("tabs"), tabs.map(tab));
}

async function show() {
  const [wanted, ...rest] = location.hash.slice(1).split("/");
  const screen = screens().find((each) => each.id === wanted);
  const id = screen || ["orders", "load", "counting"].includes(wanted) ? wanted : "map";
  main.dataset.screen = id;
  drawTabs();
  const page = h("div", { class: "page stack" });
  const isHome = id === "map" || id === "orders";
  byId("home").hidden = !isHome;
  byId("screen").hidden = isHome;
  fill(byId("screen"), page);
  byId("screen").scrollTop = 0;
  try {
    if (id === "load") await drawLoading(page, rest[0]);
    else if (id === "counting") await drawCounting(page);
    else await screen?.draw(page, store.turn);
  } catch (error) {
    if (!(error instanceof Refused) || isOutdated(error)) throw error;
    fill(
      page,
      failure(error, () => page.isConnected && show()),
    );
  }
}

/**
 * Says why something could not be shown, and offers to try again.
 * @param {unknown} error
 * @param {() => unknown} again
 */
function failure(error, again) {
  if (isPassing(error)) whenBack(again);
  const words = h("span", {}, wordsOf(error));
  return h(
    "p",
    { class: "callout alarm spread", role: "alert" },
    words,
    button("Try again", again),
  );
}

async function start() {
  store.use = main.dataset.use ?? "play";
  await startDraft();
  startStatus();
  startEditor();
  startProblems();
  startUnread();
  await startHome(shared);
  // A newcomer to a position needs to read what it holds before giving orders.
  const isNewcomer = store.game.handed_over && !store.state.draft && !store.state.sent;
  if (isNewcomer && !location.hash) history.replaceState(null, "", "#report");
  addEventListener("hashchange", show);
  watch(["turn"], () => SCREENS.find(({ id }) => id === main.dataset.screen)?.follows || show());
  watch(["unread"], drawTabs);
  startGuide();
  await show();
}

showFailures();
start().catch((error) => byId("alerts").append(failure(error, () => location.reload())));
