/** The turn's newspaper, and the form to write for the next. */

import { blocks } from "../blocks.js";
import { fill, h } from "../dom.js";
import { turnStepper } from "../map/tools.js";
import { ask } from "../server.js";
import { store } from "../store.js";
import { prose, writingForm } from "./writing.js";

/** @import {Report} from "../reports.js" */
/** @typedef {{kind: string, headline: string, text: string, withheld: boolean}} Piece */
/** @typedef {{paper: Report, mine: Piece[], open: boolean, lengths: Record<string, number>}} Issue */

/** @param {Piece} piece */
function waiting({ kind, headline, text, withheld }) {
  const title = headline || (kind === "rumour" ? "A rumour" : "An article");
  const fate = withheld ? "The GM has withheld this." : "This will be printed.";
  return h(
    "div",
    { class: "callout" },
    h("p", {}, h("b", {}, title), " · ", fate),
    h("p", { class: "written" }, text),
  );
}

/** @param {Issue} issue */
function contributing({ mine, lengths }) {
  const sent = h("div", { class: "stack close" }, mine.map(waiting));
  const headline = h("input", { maxlength: lengths.headline });
  const heading = h("label", {}, "Headline", headline);
  const unsigned = h("input", { type: "checkbox" });
  const kind = () => (unsigned.checked ? "rumour" : "press");
  const text = prose("Your text", () => lengths[kind()]);
  unsigned.addEventListener("change", () => {
    heading.hidden = unsigned.checked;
    text.recount();
  });
  async function send() {
    const piece = { kind: kind(), headline: headline.value, text: text.box.value };
    const words = await ask("newspaper", piece);
    headline.value = "";
    fill(sent, (await ask("newspaper")).mine.map(waiting));
    return words;
  }
  const how = h("label", { class: "tick" }, unsigned, "Print it as a rumour, without my name");
  const form = writingForm(text, "Send it to the paper", send, how, heading);
  return h("section", { class: "panel stack" }, h("h2", {}, "Write for the next one"), form, sent);
}

/**
 * @param {HTMLElement} page
 * @param {number} turn
 */
export async function drawNewspaper(page, turn) {
  /** @type {Issue} */
  const issue = await ask(`newspaper?turn=${turn}`);
  const { masthead, lead, sections } = issue.paper;
  const [title, ...dateline] = Object.values(masthead);
  const told = sections
    .filter((each) => each.kind !== "notice") // how to write by mail
    .map((each) => h("section", {}, h("h3", { class: "rubric" }, each.title), blocks(each.blocks)));
  const pdf = h(
    "a",
    { class: "button", href: `newspaper.pdf?turn=${turn}`, download: true },
    "PDF",
  );
  fill(
    page,
    h("div", { class: "spread" }, h("div", { class: "row" }, turnStepper()), pdf),
    h(
      "article",
      { class: "panel herald" },
      h("header", {}, h("h2", {}, title), h("p", {}, dateline.filter(Boolean).join(" · "))),
      h("div", { class: "lead" }, blocks(lead)),
      h("div", { class: "pages" }, told),
    ),
    issue.open && store.use === "play" && contributing(issue),
  );
}
