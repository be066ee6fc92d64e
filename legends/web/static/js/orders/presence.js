/** Saying that one is ready for the turn to run, or will be away. */

import { tell } from "../alerts.js";
import { button, h } from "../dom.js";
import { ask } from "../server.js";
import { store } from "../store.js";
import { isSame, sync } from "./draft.js";

/** @param {{ready: boolean} | {away: number}} what */
async function declare(what) {
  const words = await ask("presence", what);
  await sync();
  tell(words);
}

export function readiness() {
  const ready = store.state.presence?.ready;
  if (typeof ready !== "boolean") return null;
  const title = "The turn runs as soon as every player is ready";
  const doubt = "Your draft is not sent, and the turn may run without it. Be ready all the same?";
  const press = () => (ready || isSame() || confirm(doubt)) && declare({ ready: !ready });
  return button("Ready", press, { "aria-pressed": ready, title });
}

export function absence() {
  const turns = Math.max(0, (store.state.presence?.away_until ?? 0) - store.game.turn);
  const box = h("input", { type: "number", min: 0, value: turns, required: true });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return declare({ away: box.valueAsNumber });
  };
  const asking = h("label", {}, "Turns for a stand-in to play", box);
  return h(
    "details",
    { class: "quiet" },
    h("summary", {}, "Going away?"),
    h("form", { class: "pair", onsubmit }, asking, h("button", {}, "Set")),
  );
}
