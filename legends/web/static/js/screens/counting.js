/** The orders that will run, how the draft differs from them, and the way back to them. */

import { button, fill, h, localTime } from "../dom.js";
import { isSame, sentBy, textOf } from "../orders/draft.js";
import { mark, verdict } from "../orders/editor.js";
import { sendDraft } from "../orders/sending.js";
import { change } from "../orders/text.js";
import { ask, oneAtATime } from "../server.js";
import { store, watch } from "../store.js";

/** @import {Outlook, Told} from "../types.js" */
/** @typedef {{text: string, where: "both" | "counting" | "draft"}} Compared */

const WHERE = {
  both: "",
  counting: "Counts, but is not in your draft",
  draft: "Only in your draft",
};

let refresh = async () => {};
watch(["outlook", "state"], () => refresh());

/** @param {Told} told */
const order = (told) =>
  h(
    "li",
    { class: "entry" },
    mark(told.state),
    h("code", {}, told.text),
    h("small", {}, verdict(told).join(" ")),
  );

/** @param {Compared} row */
const compared = ({ text, where }) =>
  h("li", { class: `compared ${where}` }, h("code", {}, text), h("small", {}, WHERE[where]));

function origin() {
  const { sent } = store.state;
  if (sent) return `They were ${sentBy(sent)} on ${localTime(sent.at)}.`;
  return store.game.standing.length
    ? "You have sent nothing, so these standing orders will run."
    : "You have sent nothing.";
}

/** @param {Compared[]} rows */
function difference(rows) {
  if (isSame()) return h("p", { class: "callout good" }, "Your draft holds the same orders.");
  const title = "Undo brings your draft back";
  const back = () => change(textOf(store.state.sent));
  return h(
    "section",
    { class: "panel stack" },
    h("h3", {}, "How your draft differs"),
    h("ul", { class: "list" }, rows.map(compared)),
    h(
      "div",
      { class: "row" },
      rows.some((row) => row.where !== "draft") &&
        button("Go back to the orders that count", back, { title }),
      button("Send the draft", sendDraft),
    ),
  );
}

/** @param {HTMLElement} page */
export async function drawCounting(page) {
  page.tabIndex = -1;
  refresh = oneAtATime(async () => {
    if (!page.isConnected) return;
    /** @type {[Outlook, Compared[]]} */
    const [{ lines }, rows] = await Promise.all([
      ask("forecast", { text: textOf(store.state.sent) }),
      ask("compare", { text: store.text }),
    ]);
    fill(
      page,
      h("h2", {}, `The orders that count for turn ${store.game.coming}`),
      h("p", { class: "quiet" }, origin()),
      lines.length > 0 &&
        h("ul", { class: "panel list", "aria-label": "Orders" }, lines.map(order)),
      store.use === "play" && !store.game.over && difference(rows),
    );
  });
  await refresh();
}
