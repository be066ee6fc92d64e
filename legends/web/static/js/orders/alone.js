/** Someone who plays alone against the autoplayer runs each turn when ready. */

import { lower, raise } from "../alerts.js";
import { button } from "../dom.js";
import { ask } from "../server.js";
import { set, store } from "../store.js";
import { isSame, sendIfMeant } from "./draft.js";
import { inTurn } from "./text.js";

/** @type {boolean | undefined} */
let isAlone;

async function run() {
  const turn = store.game.turn + 1;
  if (!isSame()) await sendIfMeant();
  if (!isSame()) return; // the player has thought better of it, or has been told why
  raise("told", "milestone", `Turn ${turn} is being run…`);
  await ask("alone", { turn }).finally(() => lower("told"));
  location.hash = "report";
  location.reload();
}

export function runButton() {
  if (isAlone === undefined) {
    isAlone = false;
    ask("alone").then((answer) => {
      isAlone = answer;
      if (isAlone) set({ saving: store.saving }); // which draws the strip again
    });
  }
  const title = "Sends your draft, and plays the turn at once";
  return isAlone && button("Run the turn", () => inTurn(run, false), { class: "primary", title });
}
