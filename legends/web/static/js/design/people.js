/** People it: players, and their towns, legions and fleets, and lairs. */

import { button, byId, fill, h } from "../dom.js";
import { sign } from "../map/signs.js";
import { askPlace, at, chart, outlineAim, useTool } from "./board.js";
import { chosen, listOf, make, moveTo, openAt } from "./chosen.js";
import { labelled, select } from "./controls.js";
import { draft } from "./draft.js";

/** @import {Place} from "../types.js" */

const MOST_LISTED = 60;

const find = h("input", { type: "search", oninput: () => refresh() });
const [owners, sides, found] = [h("div"), h("div"), h("div")];
/** @type {string | undefined} */
let owner;

/** @type {(list: string, liked: string) => string} the rules may have left that one out */
const some = (list, liked) =>
  draft.lists[list].some(([key]) => key === liked) ? liked : draft.lists[list][0][0];
/** @type {(tag: string, values?: object, ...children: object[]) => object} */
const part = (tag, values = {}, ...children) => ({ tag, values, children });
/** @type {(race: string, count: string) => object} */
const soldiers = (race, count) => part("soldiers", { race: some("race", race), count });

/** @type {Record<string, () => [string, ...object[]]>} each kind of force, with enough to be valid */
const NEW = {
  town: () => ["location", part("population", { race: some("race", "human"), count: "500" })],
  legion: () => ["legion", part("slot", { number: "1" }, soldiers("human", "20"))],
  fleet: () => [
    "fleet",
    part(
      "slot",
      { number: "1" },
      soldiers("human", "20"),
      part("item", { kind: some("item", "galley"), count: "1" }),
    ),
  ],
  lair: () => ["legion", part("lair"), part("slot", { number: "1" }, soldiers("hellhound", "4"))],
};

/** @type {(what: string, place: Place) => Promise<void>} */
function place(what, [x, y]) {
  const [kind, ...children] = NEW[what]();
  const owned = owner && what !== "lair" ? { owner } : {};
  const values = { kind, ...owned, name: `New ${what}`, x: `${x}`, y: `${y}` };
  return make({ do: "add", parent: draft.status.world, tag: "force", values, children });
}

/** @type {import("../map/chart.js").Handlers} */
export const picking = {
  pick: openAt,
  grab(from, ref) {
    const here = at(from).filter((thing) => !thing.corners);
    const held = [ref, `${chosen()}`].map((key) => here.find((thing) => `${thing.node}` === key));
    const thing = held.find(Boolean) ?? here[0];
    if (!thing) return undefined;
    const cancel = () => chart.mark("aim", []);
    return {
      to: (to) => outlineAim(to, to),
      drop: (to) => moveTo(thing.node, to).finally(cancel),
      cancel,
    };
  },
};

function refresh() {
  const players = draft.lists.player ?? [];
  if (owner !== "" && !players.some(([key]) => key === owner)) owner = players[0]?.[0];
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    owner = target.value;
  };
  const choice = select([...players, ["", "No one"]], owner, { onchange, "data-key": "owner" });
  fill(owners, labelled("For", choice));
  fill(sides, listOf([...draft.outline.players, ...draft.outline.factions]));
  const wanted = find.value.trim().toLowerCase();
  const forces = draft.outline.forces.filter(({ label }) => label.toLowerCase().includes(wanted));
  const left = forces.length - MOST_LISTED;
  fill(found, listOf(forces.slice(0, MOST_LISTED)), left > 0 && h("p", {}, `And ${left} more.`));
}

/** @type {import("./types.js").Screen} */
export const people = {
  title: "People it",
  hasForms: true,
  refresh,
  show() {
    const placers = Object.keys(NEW).map((what) =>
      button([sign(what, "own"), `New ${what}`], () =>
        askPlace(`Pick the province for the ${what}.`, (to) => place(what, to)),
      ),
    );
    const adders = ["player", "faction"].map((tag) =>
      button(`New ${tag}`, () =>
        make({ do: "add", parent: draft.status.world, tag, values: { name: `New ${tag}` } }),
      ),
    );
    fill(
      byId("side"),
      h("h2", {}, "Place"),
      owners,
      h("div", { class: "palette" }, placers),
      h(
        "p",
        { class: "quiet minor" },
        "Pick a force on the map to change it, or drag it to move it.",
      ),
      h("h2", {}, "Players"),
      sides,
      h("div", { class: "palette" }, adders),
      h("h2", {}, "Forces"),
      labelled("Find by name or id", find),
      found,
    );
    useTool(picking);
    refresh();
  },
};
