/** The strip on every screen: which orders count, whether the draft differs, and the deadline. */

import { lower, raise, tell } from "../alerts.js";
import { button, byId, fill, h, localTime, several } from "../dom.js";
import { ask, oneAtATime } from "../server.js";
import { set, store, watch } from "../store.js";
import { isSame, sentBy, sync } from "./draft.js";
import { readiness } from "./presence.js";
import { faultCount, sendDraft } from "./sending.js";
import { inTurn } from "./text.js";

let isAlone = false;
let isRunning = false;

const redraw = () => set({ saving: store.saving });

function startAlone() {
  const learn = oneAtATime(async () => {
    isAlone = await ask("alone");
    redraw();
  });
  watch(["game"], learn);
  learn();
}

async function run() {
  const turn = store.game.coming;
  isRunning = true;
  redraw();
  try {
    // If they are not sent, the player has thought better of it, or has been told why.
    if (!(await inTurn(isSame, false)) && !(await sendDraft())) return;
    raise("running", "milestone", `Turn ${turn} is being run…`);
    await ask("alone", { turn });
    await sync();
    lower("turn");
    location.hash = "report";
  } finally {
    isRunning = false;
    lower("running");
    redraw();
  }
}

function runButton() {
  const title = "Sends your draft, and plays the turn at once";
  const isOpen = store.game.coming === store.game.turn + 1;
  const looks = { class: "primary", title, disabled: isRunning };
  return isAlone && isOpen && button("Run the turn", run, looks);
}

const LONGEST_LINK = 1800; // past this, some mail programs cut a mailto link short

export function startStatus() {
  watch(["state", "text", "outlook", "saving"], draw);
  setInterval(draw, 30_000);
  if (store.use === "play") startAlone();
  draw();
}

function draw() {
  const { game, state, use } = store;
  const strip = byId("status");
  if (game.over) return fill(strip, h("b", {}, "The game is over, and takes no more orders."));
  const sent = state.sent;
  const held = sent?.lines ?? game.standing;
  const same = isSame();
  const counting = sent
    ? `${several(sent.lines.length, "order")} ${sent.lines.length === 1 ? "counts" : "count"}`
    : unsent();
  const how = sent && `, ${sentBy(sent)} ${localTime(sent.at)}`;
  const head = use === "offline" ? "Only the orders that you mail count" : counting;
  const shown = use !== "offline" && held.length ? h("a", { href: "#counting" }, head) : head;
  const differs = sent ? "Your draft differs, and is not sent" : "Your draft is not sent";
  const draft = same ? (held.length ? "Your draft is the same" : "Your draft is empty") : differs;
  const safety = h("span", { class: store.saving.startsWith("NOT") ? "alarm" : "quiet" });
  safety.append(store.saving && ` (${store.saving})`);
  // On a phone the order text is out of sight.
  const faults = faultCount();
  const mend = faults > 0 && h("a", { href: "#orders", class: "faults" }, several(faults, "fault"));
  const sending = { class: "primary", disabled: Boolean(sent) && same };
  strip.classList.toggle("settled", Boolean(sent) && same);
  fill(
    strip,
    h("p", {}, `Turn ${game.coming}: `, h("b", {}, shown), how),
    use !== "watch" && h("p", {}, draft, safety, " ", mend),
    h("p", { class: "due" }, deadline()),
    h(
      "div",
      { class: "row" },
      use === "play" && button("Send orders", sendDraft, sending),
      use === "play" && sent && readiness(),
      use === "play" && runButton(),
      use === "offline" && [
        button("Save as a file", saveFile, { class: "primary" }),
        button("Copy", copy),
        button("Mail", mail),
      ],
    ),
  );
}

function unsent() {
  const { game, state } = store;
  if (state.presence?.away) return "Nothing sent, so a stand-in plays";
  const standing = game.standing.length && several(game.standing.length, "standing order");
  return standing ? `Nothing sent, so ${standing} will run` : "Nothing sent";
}

function deadline() {
  const { at: due, held } = store.state.deadline ?? {};
  if (!due)
    return store.game.due && store.use === "offline" ? `Due ${store.game.due}` : "No deadline";
  if (held) {
    const plea = store.state.sent ? "You may still change yours." : "Send yours: they still count.";
    return [h("b", {}, "The turn is held for lack of orders."), ` ${plea}`];
  }
  const minutes = Math.floor((Date.parse(due) - Date.now()) / 60_000);
  if (minutes < 0) return h("span", { class: "alarm" }, `The deadline passed ${localTime(due)}`);
  const hours = Math.floor(minutes / 60);
  const days = Math.floor(hours / 24);
  const soon = hours ? several(hours, "hour") : several(minutes, "minute");
  return ["Due ", h("b", {}, localTime(due)), `, in ${days > 1 ? several(days, "day") : soon}`];
}

const BY_MAIL = "Put your password after your number on the PLAYER line before you mail them.";

async function saveFile() {
  const file = await ask("file", { text: store.text });
  const href = URL.createObjectURL(new Blob([file.text], { type: "text/plain" }));
  h("a", { href, download: file.name }).click();
  tell(`The orders are saved as ${file.name}. ${BY_MAIL}`);
}

async function copy() {
  await navigator.clipboard.writeText((await ask("file", { text: store.text })).text);
  tell(`The orders are copied. ${BY_MAIL}`);
}

async function mail() {
  const file = await ask("file", { text: store.text });
  const code = encodeURIComponent;
  const head = `mailto:${code(file.to ?? "").replace("%40", "@")}?subject=${code(file.subject)}`;
  const whole = `${head}&body=${code(file.text.replaceAll("\n", "\r\n"))}`;
  if (whole.length > LONGEST_LINK) await navigator.clipboard.writeText(file.text);
  const paste = "The orders are too long for a link, so they are copied: paste them in. ";
  const href = whole.length > LONGEST_LINK ? head : whole;
  tell(`${href === head ? paste : ""}${BY_MAIL}`);
  h("a", { href }).click();
}
