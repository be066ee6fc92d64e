/** Saying that one is ready for the turn to run, or will be away. */

import { tell } from "../alerts.js";
import { button, h } from "../dom.js";
import { ask } from "../server.js";
import { store } from "../store.js";
import { isSame, sync } from "./draft.js";

/** @param {{ready: boolean} | {away: number | string}} what */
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
  const box = h("input", { type: "number", min: 0, value: turns });
  const day = h("input", { type: "date" });
  const until = () =>
    store.state.presence?.away ? `Away until ${store.state.presence.away}` : "Going away?";
  const summary = h("summary", {}, until());
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    await declare({ away: day.value || box.valueAsNumber || 0 });
    summary.textContent = until();
  };
  return h(
    "details",
    { class: "quiet" },
    summary,
    h(
      "form",
      { class: "stack close", onsubmit },
      h("label", {}, "Turns for a stand-in to play", box),
      h(
        "div",
        { class: "pair" },
        h("label", {}, "Or my last day away", day),
        h("button", {}, "Set"),
      ),
    ),
  );
}
