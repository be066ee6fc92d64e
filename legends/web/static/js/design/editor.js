/** The editor's frame: its screens, undo and redo, and saving. */

import { lower, showFailures } from "../alerts.js";
import { byId, fill, h } from "../dom.js";
import { putDown } from "./board.js";
import { chosen, open, reopen } from "./chosen.js";
import { finishTyping, showSheet } from "./controls.js";
import { catchUp, draft, inTurn, on, reload, resume, retrace } from "./draft.js";

/** @import {Screen} from "./types.js" */

/** @param {"undo" | "redo"} way */
async function step(way) {
  finishTyping();
  await retrace(way);
  await open(chosen());
}

function showStatus() {
  const { status, waiting } = draft;
  byId("workspace").hidden = byId("doing").hidden = !status.started;
  const words = waiting ? "Sending…" : status.unsaved ? "Not saved yet" : "Saved";
  if (byId("kept").textContent !== words) fill(byId("kept"), words);
  for (const way of /** @type {const} */ (["undo", "redo"])) {
    byId(way).toggleAttribute("disabled", !status[way]);
    byId(way).title = status[way] ?? "";
  }
}

/**
 * @param {Record<string, Screen>} screens by the name in the address; the first is shown first
 * @param {() => Promise<unknown>} save called once every change has been answered
 */
export function openEditor(screens, save) {
  const names = Object.keys(screens);
  const current = () => names.find((name) => location.hash === `#${name}`) ?? names[0];
  let isLoaded = false;
  const show = async () => {
    if (!isLoaded) return;
    const links = names.map((name) =>
      h(
        "a",
        { href: `#${name}`, "aria-current": name === current() ? "page" : null, "data-key": name },
        screens[name].title,
      ),
    );
    fill(byId("screens"), links);
    showSheet();
    await screens[current()].show();
  };
  const refresh = () => isLoaded && screens[current()].refresh?.();
  let isSaving = false;
  const saveAll = async () => {
    if (isSaving) return;
    isSaving = true;
    finishTyping();
    lower("told");
    await inTurn(async () => {})
      .then(save)
      .finally(() => {
        isSaving = false;
      });
  };

  showFailures();
  on("status", showStatus);
  on("ready", async () => {
    isLoaded = true;
    await reopen();
    await show();
  });
  on("checked", refresh);
  on("chosen", refresh);
  byId("undo").onclick = () => step("undo");
  byId("redo").onclick = () => step("redo");
  byId("save").onclick = saveAll;
  addEventListener("hashchange", async () => {
    await show();
    if (!screens[current()].hasForms) await open(null);
  });
  addEventListener("focus", () => isLoaded && catchUp());
  addEventListener("beforeunload", (event) => {
    finishTyping();
    if (draft.waiting) event.preventDefault();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") putDown();
    if (!isLoaded || !(event.ctrlKey || event.metaKey)) return;
    const key = event.key.toLowerCase();
    // In a text box, these keys undo the typing.
    const isText = document.activeElement?.matches("textarea, input:not([type=checkbox])");
    if (key === "s") saveAll();
    else if (isText || !["y", "z"].includes(key)) return;
    else step(key === "y" || event.shiftKey ? "redo" : "undo");
    event.preventDefault();
  });
  reload().then(resume);
}
