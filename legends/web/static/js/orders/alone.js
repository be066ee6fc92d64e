/** Someone who plays alone against the autoplayer runs each turn when ready. */

import { lower, raise } from "../alerts.js";
import { button } from "../dom.js";
import { ask, oneAtATime } from "../server.js";
import { set, store, watch } from "../store.js";
import { isSame, sync } from "./draft.js";
import { sendDraft } from "./sending.js";
import { inTurn } from "./text.js";

let isAlone = false;
let isRunning = false;

const redraw = () => set({ saving: store.saving });

export function startAlone() {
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

export function runButton() {
  const title = "Sends your draft, and plays the turn at once";
  const isOpen = store.game.coming === store.game.turn + 1;
  const looks = { class: "primary", title, disabled: isRunning };
  return isAlone && isOpen && button("Run the turn", run, looks);
}
