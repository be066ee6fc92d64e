/** The editor for a scenario's folder. */

import { lower, raise, tell } from "../alerts.js";
import { button, byId, h, several } from "../dom.js";
import { ask, Refused } from "../server.js";
import { check } from "./check.js";
import { choose } from "./dialog.js";
import { announce, draft, inTurn, on, recheck, reload } from "./draft.js";
import { drawing } from "./draw.js";
import { openEditor } from "./editor.js";
import { people } from "./people.js";
import { rules } from "./rules.js";
import { offerStarts } from "./start.js";
import { trial } from "./trial.js";
import { write } from "./write.js";

/** @param {string} why */
async function settle(why) {
  const answer = await choose("Which shall be kept?", h("p", {}, why), {
    "": "Decide later",
    disk: "Drop my unsaved work",
    mine: "Save mine over it",
  });
  if (answer === "disk") await ask("revert", {});
  if (answer === "mine") await ask("save", { overwrite: true });
  await reload();
}

async function save() {
  try {
    await inTurn(async () => {
      draft.status = await ask("save", { overwrite: false });
    });
  } catch (error) {
    if (error instanceof Refused && error.status === 409) return settle(error.message);
    throw error;
  }
  await announce("status");
  warnOfFaults(); // not waited for, or a Save that is pressed meanwhile would be dropped
}

async function warnOfFaults() {
  await recheck();
  const faults = draft.check.problems.filter(({ level }) => level === "fault").length;
  if (faults) tell(`It is saved, but makes no game while it has ${several(faults, "fault")}.`);
}

on("status", () => {
  const { started, starts, changed_on_disk: changed } = draft.status;
  byId("start").hidden = started;
  if (!started) return offerStarts(starts ?? []);
  if (!changed.length) return lower("disk");
  const why = `${changed.join(" and ")} changed on disk while you had unsaved work here.`;
  raise(
    "disk",
    "milestone",
    h("span", {}, why),
    button("Choose which to keep", () => settle(why)),
  );
});

openEditor({ draw: drawing({ canResize: true }), people, write, rules, check, try: trial }, save);
