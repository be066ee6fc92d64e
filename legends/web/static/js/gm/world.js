/** The GM's map of the whole world, with what stands in each province. */

import { button, byId, fill, h } from "../dom.js";
import { Chart } from "../map/chart.js";
import { coloured, sign } from "../map/signs.js";
import "./told.js";

/** @import {Place, Thing} from "../types.js" */

const MOST_LISTED = 50;
const turn = /** @type {HTMLSelectElement} */ (byId("turn"));
const find = /** @type {HTMLInputElement} */ (byId("find"));
const chart = new Chart(byId("map"), { pick });
/** @type {Thing[]} */
let things = [];

/** @type {(title: string, found: Thing[]) => void} */
function list(title, found) {
  const entry = (/** @type {Thing} */ thing) => {
    const show = () => {
      chart.stand(things, thing.ref);
      chart.look(thing.place);
    };
    const about = [thing.size, thing.kind, `at ${thing.place}`].filter(Boolean).join(" ");
    const more = h(
      "small",
      {},
      [about, thing.walls, thing.owner ?? thing.about].filter(Boolean).join(" · "),
    );
    const mark = coloured(sign(thing.kind, thing.relation), thing.player);
    return h("p", { class: "listed" }, mark, button(thing.label, show, { class: "link" }), more);
  };
  const left = found.length - MOST_LISTED;
  const rest = left > 0 ? `And ${left} more.` : found.length ? "" : "Nothing.";
  const entries = found.slice(0, MOST_LISTED).map(entry);
  fill(byId("found"), h("h2", {}, title), entries, h("p", { class: "quiet" }, rest));
}

/** @param {Place} place */
function pick(place) {
  const here = things.filter((thing) => `${thing.place}` === `${place}`);
  list(`At ${place}`, here);
}

function search() {
  const wanted = find.value.trim().toLowerCase();
  const fits = (/** @type {Thing} */ each) =>
    `${each.label} ${each.owner ?? ""}`.toLowerCase().includes(wanted);
  list(wanted ? "Found" : "Towns and forces", things.filter(fits));
}

async function show() {
  ({ things } = await chart.show(Number(turn.value)));
  search();
}

turn.addEventListener("change", show);
find.addEventListener("input", search);
show();
