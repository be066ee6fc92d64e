/** Someone who plays alone against the autoplayer runs each turn when ready. */

import { raise } from "../alerts.js";
import { button } from "../dom.js";
import { ask } from "../server.js";
import { set, store } from "../store.js";
import { send } from "./draft.js";
import { inTurn } from "./text.js";

/** @type {boolean | undefined} */
let isAlone;

async function run() {
  const turn = store.game.turn + 1;
  const isSent = () =>
    store.outlook.readable &&
    store.outlook.orders.join("\n") === (store.state.sent?.lines ?? []).join("\n");
  if (!isSent()) await send();
  if (!isSent()) return; // `send` has said why
  raise("told", "milestone", `Turn ${turn} is being run…`);
  await ask("alone", { turn });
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
  return isAlone && button("Run the turn", () => inTurn(run), { class: "primary", title });
}
