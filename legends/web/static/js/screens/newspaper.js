/** The turn's newspaper, and the form to write for the next. */

import { blocks } from "../blocks.js";
import { button, download, fill, h } from "../dom.js";
import { turnStepper } from "../map/tools.js";
import { ask, oneAtATime } from "../server.js";
import { goToTurn, store, watch } from "../store.js";
import { writingForm } from "./writing.js";

/** @import {Report} from "../reports.js" */
/** @typedef {{id: string, kind: string, headline: string, text: string, withheld: boolean}} Piece */
/**
 * @typedef {object} Issue
 * @property {Report} paper
 * @property {Piece[]} mine those that wait for the next turn
 * @property {boolean} open
 * @property {Record<string, number>} lengths
 * @property {import("./writing.js").Unsent} unsent
 * @property {number} holder
 */

let refresh = async () => {};
watch(["turn"], () => refresh());

/** @param {Issue} issue */
function contributing(issue) {
  const sent = h("div", { class: "stack close", tabindex: -1 });
  const list = (/** @type {Piece[]} */ mine) => fill(sent, mine.map(waiting));

  /** @param {Piece} piece */
  function waiting({ id, kind, headline, text, withheld }) {
    const title = headline || (kind === "rumour" ? "A rumour" : "An article");
    const how = kind === "rumour" ? "without your name" : "with your name";
    const fate = withheld ? "The GM has withheld this." : `This will be printed ${how}.`;
    const withdraw = async () => {
      if (!confirm("Withdraw it? Its text is not kept.")) return;
      list(await ask(`newspaper/${id}`, undefined, "DELETE"));
      writing.querySelector(".good")?.remove();
    };
    const head = h("p", {}, h("b", {}, title), " · ", fate);
    return h(
      "div",
      { class: "callout" },
      h("div", { class: "spread wrap" }, head, button("Withdraw", withdraw, { class: "link" })),
      h("p", { class: "written" }, text),
    );
  }

  const headline = h("input", { maxlength: issue.lengths.headline });
  const heading = h("label", {}, "Headline", headline);
  const onchange = () => heading.toggleAttribute("hidden", unsigned.checked);
  /** @type {HTMLInputElement} */
  const unsigned = h("input", { type: "checkbox", onchange });
  const how = h("label", { class: "tick" }, unsigned, "Print it as a rumour, without my name");
  /** @type {import("./writing.js").Form} */
  const form = {
    name: "article",
    title: "Your text",
    verb: "Send it to the paper",
    fields: [how, heading],
    read: () => ({ heading: headline.value, unsigned: unsigned.checked }),
    write(unsent) {
      [headline.value, unsigned.checked] = [unsent.heading, unsent.unsigned];
      onchange();
    },
    most: () => issue.lengths[unsigned.checked ? "rumour" : "press"],
    async send(unsent) {
      const { words, mine } = await ask("newspaper", unsent);
      list(mine);
      return words;
    },
  };
  const writing = writingForm(form, issue);
  const title = h("h2", {}, "Write for the next one");
  return { panel: h("section", { class: "panel stack" }, title, writing, sent), list };
}

/**
 * @param {Report} paper
 * @param {number} turn
 */
function printed({ masthead, lead, sections }, turn) {
  const [title, ...dateline] = Object.values(masthead);
  const told = sections
    .filter((each) => each.kind !== "notice") // how to write by mail
    .map((each) => h("section", {}, h("h3", { class: "rubric" }, each.title), blocks(each.blocks)));
  const pdf = download("PDF", `newspaper.pdf?turn=${turn}`);
  return [
    h("div", { class: "spread" }, h("div", { class: "row" }, turnStepper(store, goToTurn)), pdf),
    h(
      "article",
      { class: "panel herald" },
      h("header", {}, h("h2", {}, title), h("p", {}, dateline.filter(Boolean).join(" · "))),
      h("div", { class: "lead" }, blocks(lead)),
      h("div", { class: "pages" }, told),
    ),
  ];
}

/** @param {HTMLElement} page */
export async function drawNewspaper(page) {
  const paper = h("div", { class: "stack" });
  /** @type {ReturnType<typeof contributing> | undefined} */
  let writing;
  refresh = oneAtATime(async () => {
    if (!page.isConnected) return;
    const { turn } = store;
    /** @type {Issue} */
    const issue = await ask(`newspaper?turn=${turn}`);
    fill(paper, printed(issue.paper, turn));
    if (!paper.isConnected) {
      if (issue.open && store.use === "play") writing = contributing(issue);
      fill(page, paper, writing?.panel);
    }
    writing?.list(issue.mine);
  });
  await refresh();
}
