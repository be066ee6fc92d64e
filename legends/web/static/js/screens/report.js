/** The turn's report: the same sections as the PDF, with its battles to replay. */

import { blocks } from "../blocks.js";
import { button, byId, download, fill, h } from "../dom.js";
import { turnStepper } from "../map/tools.js";
import { reportOf } from "../reports.js";
import { ask } from "../server.js";
import { forceOf, goTo, goToTurn, store } from "../store.js";
import { folded } from "./folding.js";
import { replay } from "./replay.js";

const HERE =
  "In the browser you need no order form: choose a force on the map, click where it should go " +
  "or pick an order for it, and press Send orders before the deadline. " +
  "If you play alone, press Run the turn.";
const BY_MAIL =
  "The chronicle tells the whole game, with nothing hidden. " +
  "It is the file chronicle.pdf, which came in the same mail as this result.";

/** @param {HTMLElement | undefined} element */
export function jumpTo(element) {
  element?.querySelector(":scope > details")?.setAttribute("open", "");
  element?.scrollIntoView();
  element?.focus({ preventScroll: true });
}

/** @type {Map<string, {top: number, open: boolean[]}>} by entry in the history and turn */
const places = new Map();

/**
 * Back and Forward return to where the reader was, with the same parts unfolded.
 * @param {HTMLElement} page
 * @param {number} turn
 */
function keepPlace(page, turn) {
  if (!page.isConnected) return;
  if (!history.state?.entry) history.replaceState({ entry: Date.now() }, "");
  const [screen, key] = [byId("screen"), `${history.state.entry} ${turn}`];
  const [folds, was] = [[...page.querySelectorAll("details")], places.get(key)];
  for (const [index, fold] of folds.entries()) fold.open = was?.open[index] ?? fold.open;
  screen.scrollTop = was?.top ?? screen.scrollTop;
  const note = () =>
    page.isConnected && places.set(key, { top: screen.scrollTop, open: folds.map((f) => f.open) });
  screen.onscroll = note;
  page.addEventListener("toggle", note, { capture: true });
}

/**
 * @param {HTMLElement} page
 * @param {number} turn
 */
export async function drawReport(page, turn) {
  const { masthead, lead, sections, chronicle } = await reportOf(turn);
  const told = [...sections.filter((each) => each.kind !== "map"), ...chronicle];
  const battles = told.filter((each) => each.kind === "battle");
  // The replays are drawn with the rest, so that nothing shifts under the reader.
  const rounds = await Promise.all(battles.map((_, n) => ask(`battle/${n}?turn=${turn}`)));
  const drawn = told.map((each) => {
    const battle = rounds[battles.indexOf(each)];
    return folded(each, battle ? { battlefield: (field) => replay(field, battle) } : {});
  });
  const first = (/** @type {string} */ kind) => drawn.find((each) => each.dataset.kind === kind);
  first("welcome")?.append(h("p", { class: "callout" }, HERE));
  const ending = h(
    "p",
    { class: "callout row" },
    "The chronicle tells the whole game, with nothing hidden.",
    button("Read the chronicle", () => jumpTo(first("charts"))),
    download("Chronicle PDF", "chronicle.pdf"),
  );
  const contents = told.map((each, index) => button(each.title, () => jumpTo(drawn[index])));
  const file = (/** @type {string} */ kind) =>
    download(kind.toUpperCase(), `report.${kind}?turn=${turn}`);
  const about = [masthead.reader, masthead.marks].filter(Boolean).join(" · ");
  fill(
    page,
    h(
      "div",
      { class: "spread wrap" },
      h("div", {}, h("h2", {}, `Report of turn ${turn}`), h("p", { class: "quiet" }, about)),
      h("div", { class: "row" }, turnStepper(store, goToTurn), file("pdf"), file("xml")),
    ),
    blocks(lead),
    chronicle.length > 0 && ending,
    store.use === "offline" && store.game.over && h("p", { class: "callout" }, BY_MAIL),
    h("nav", { class: "row chips contents", "aria-label": "In this report" }, contents),
    drawn,
  );
  for (const card of page.querySelectorAll("[data-force]")) {
    const ref = card.getAttribute("data-force") ?? "";
    const show = button("Show on the map", () => goTo(ref), { class: "link" });
    if (forceOf(ref)) (card.querySelector("header") ?? card).append(show);
  }
  const [, kind, index] = location.hash.split("/");
  if (kind) jumpTo(drawn.filter((each) => each.dataset.kind === kind)[Number(index ?? 0)]);
  keepPlace(page, turn);
}
