/** What an empty folder offers: four ways to begin. */

import { byId, fill, h } from "../dom.js";
import { ask } from "../server.js";
import { asking, labelled, numbered, select } from "./controls.js";
import { reload } from "./draft.js";
import { spoken } from "./fields.js";

const LARGEST = 300; // pixels a side

/** @param {File} file */
async function shrunk(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`${file.name} cannot be read as a picture. Choose a PNG or JPEG file.`);
  });
  const scale = Math.min(1, LARGEST / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL().split(",")[1];
}

/** @param {Record<string, any>} values */
async function start(values) {
  await ask("start", { ...values, picture: values.picture && (await shrunk(values.picture)) });
  await reload();
}

/** @type {(title: string, from: string, ...controls: HTMLElement[]) => HTMLElement} */
function way(title, from, ...controls) {
  const form = asking("Start", (values) => start({ from, ...values }), ...controls);
  return h("section", { class: "panel stack", "aria-label": title }, h("h3", {}, title), form);
}

/** @param {string[]} starts the scenarios that come with Legends */
export function offerStarts(starts) {
  const name = () =>
    labelled("Name", h("input", { name: "name", required: true, value: "A new world" }));
  const players = () => numbered("Players", "players", 2, { min: 1 });
  const width = () => numbered("Provinces across", "width", 20, { min: 2 });
  const picture = h("input", { type: "file", name: "picture", accept: "image/*", required: true });
  const shipped = select(
    starts.map((each) => [each, spoken(each)]),
    "starter",
    { name: "from" },
  );
  fill(
    byId("start"),
    h("h2", {}, "Start a scenario from"),
    h(
      "div",
      { class: "starts" },
      way("One that comes with Legends", "", labelled("Scenario", shipped)),
      way(
        "A blank map",
        "blank",
        name(),
        width(),
        numbered("Provinces down", "height", 15, { min: 2 }),
        players(),
      ),
      way(
        "A generated world",
        "generated",
        name(),
        players(),
        numbered("Seed", "seed", "", { min: 0 }),
      ),
      way("A picture", "picture", labelled("Picture", picture), name(), width(), players()),
    ),
  );
}
