/** Try: the draft on the real engine. Nothing here changes it. */

import { button, byId, fill, h } from "../dom.js";
import { Chart } from "../map/chart.js";
import { ask } from "../server.js";
import { useTool } from "./board.js";
import { asking, labelled, numbered, select, showSheet, table } from "./controls.js";
import { draft, inTurn } from "./draft.js";
import { picking } from "./people.js";

/** @typedef {{running: boolean, turn: number, last: number, winners: string[], scores: {label: string, score: number}[], happened: {name: string, turns: number[]}[], never: string[], error: string | null}} Played */

const POLL_PAUSE = 1000;
const seen = h("div", { id: "seen" });
/** @type {Chart | undefined} */
let chart;

/** @type {(words: string, href: string) => HTMLElement} */
const pdf = (words, href) => h("a", { href, target: "_blank" }, words);
const paragraphs = (/** @type {string[]} */ lines) => lines.map((line) => h("p", {}, line));

/** @param {Record<string, string>} values */
async function see({ player }) {
  const label = draft.lists.player.find(([key]) => key === player)?.[1];
  const path = `try/view/${player}/map`;
  await inTurn(() => ask(path)); // a refusal must not leave an empty frame
  showSheet(
    h("h2", {}, `Turn 0 for ${label}`),
    pdf("Read the first report (PDF)", `try/report/${player}`),
    seen,
  );
  chart ??= new Chart(seen);
  await chart.show(undefined, path);
}

/** @param {Record<string, string>} values */
async function setOff({ node, player }) {
  const body = { node: Number(node), player: player ? Number(player) : undefined };
  /** @type {{finder: string | null, told: {label: string, lines: string[]}[], gm: string[]}} */
  const { finder, told, gm } = await inTurn(() => ask("try/event", body));
  const cards = [...told, ...(gm.length ? [{ label: "The GM", lines: gm }] : [])].map(
    ({ label, lines }) =>
      h(
        "div",
        { class: "panel stack close" },
        h("h3", {}, label),
        paragraphs(lines.length ? lines : ["Is told nothing."]),
      ),
  );
  const name = draft.outline.events.find((event) => event.node === body.node)?.label;
  showSheet(h("h2", {}, name), finder && h("p", {}, `The finder is ${finder}.`), cards);
  byId("sheet").focus();
}

/** @param {Played} played */
function outcome({ running, turn, last, winners, scores, happened, never, error }) {
  if (running) return [h("p", {}, `Playing turn ${turn} of ${last}…`)];
  const end = winners.length
    ? `${winners.join(" and ")} won in turn ${turn}.`
    : `No one had won by turn ${turn}.`;
  return [
    h("p", { class: error ? "callout alarm" : "callout good" }, error ?? end),
    table(
      ["Side", "Score"],
      scores.map((each) => [each.label, each.score]),
    ),
    table(
      ["Event", "Happened in turn"],
      [
        ...never.map((name) => [name, "never"]),
        ...happened.map((each) => [each.name, each.turns.join(", ")]),
      ],
    ),
  ];
}

/** @param {Record<string, number>} values */
async function play(values) {
  await inTurn(() => ask("try/play", values));
  const result = h("div", { class: "stack", role: "status" });
  showSheet(h("h2", {}, "Played by autoplayers"), result);
  while (result.isConnected) {
    /** @type {Played} */
    const played = await ask("try/play");
    fill(result, outcome(played));
    if (!played.running) return;
    await new Promise((wake) => setTimeout(wake, POLL_PAUSE));
  }
}

/** @type {import("./types.js").Screen} */
export const trial = {
  title: "Try",
  show() {
    const players = draft.lists.player ?? [];
    /** @type {[string, string][]} */
    const events = draft.outline.events.map(({ node, label }) => [`${node}`, label]);
    fill(
      byId("side"),
      h("h2", {}, "Turn 0"),
      asking(
        "See it",
        see,
        labelled("As", select(players, "", { name: "player", required: true })),
      ),
      h("h2", {}, "An event"),
      asking(
        "Set it off",
        setOff,
        labelled("Event", select(events, "", { name: "node", required: true })),
        labelled("Set off by", select([["", "Anyone"], ...players], "", { name: "player" })),
      ),
      h("h2", {}, "A whole game"),
      asking(
        "Play it out",
        play,
        h(
          "div",
          { class: "fields" },
          numbered("Seed", "seed", 1, { min: 0 }),
          numbered("Most turns", "turns", "", { min: 1 }),
        ),
      ),
      h(
        "div",
        { class: "spread" },
        button("Show the whole map", () => showSheet(), { class: "link" }),
        pdf("As a PDF", "map.pdf"),
      ),
    );
    useTool(picking);
  },
};
