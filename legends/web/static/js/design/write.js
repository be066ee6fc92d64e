/** Write: the world's opening, briefings, places, regions and events. */

import { button, byId, fill, h } from "../dom.js";
import { ask } from "../server.js";
import { askPlace, askRectangle, useTool } from "./board.js";
import { listOf, make } from "./chosen.js";
import { showSheet, toggle } from "./controls.js";
import { draft } from "./draft.js";
import { picking } from "./people.js";
import { picture } from "./story.js";

let showsStory = false;

/** @param {boolean} isStory */
function look(isStory) {
  showsStory = isStory;
  return refresh();
}

/** @type {(parent: number, tag: string, where?: Record<string, number>) => Promise<void>} */
function add(parent, tag, where = {}) {
  const values = Object.fromEntries(Object.entries(where).map(([key, n]) => [key, `${n}`]));
  return make({ do: "add", parent, tag, values: { name: `New ${tag}`, ...values } });
}

function newPlace() {
  look(false);
  askPlace("Pick the province to name.", ([x, y]) => add(draft.status.map, "place", { x, y }));
}

function newRegion() {
  look(false);
  askRectangle("Drag out the region, or pick one corner of it.", ([[x, y], [u, v]]) =>
    add(draft.status.map, "region", { x, y, "to-x": u, "to-y": v }),
  );
}

function newEvent() {
  showsStory = true;
  return add(draft.status.world, "event");
}

async function refresh() {
  const { outline, status } = draft;
  const views = [
    toggle("Map", "Map", !showsStory, () => look(false)),
    toggle("Story", "Story", showsStory, () => look(true)),
  ];
  fill(
    byId("side"),
    h("div", { class: "palette" }, views),
    h("h2", {}, "Opening and briefings"),
    listOf([{ node: status.world, label: "The world" }, ...outline.players]),
    h("div", { class: "spread" }, h("h2", {}, "Events"), button("New event", newEvent)),
    listOf(outline.events),
    h("div", { class: "spread" }, h("h2", {}, "Places"), button("New place", newPlace)),
    listOf(outline.places),
    h("div", { class: "spread" }, h("h2", {}, "Regions"), button("New region", newRegion)),
    listOf(outline.regions),
    outline.others.length > 0 && [h("h2", {}, "Other parts"), listOf(outline.others)],
  );
  if (!showsStory) return showSheet();
  const story = await ask("story");
  if (showsStory && location.hash === "#write") showSheet(picture(story));
}

/** @type {import("./types.js").Screen} */
export const write = {
  title: "Write",
  hasForms: true,
  refresh,
  show() {
    useTool(picking);
    return refresh();
  },
};
