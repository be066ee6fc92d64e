/** What the player's screens share, and who wants to know when it changes. */

/** @import {Force, Game, Outlook, Place, State, Thing} from "./types.js" */

export const store = {
  /** "play", "watch" or "offline". */
  use: "play",
  game: /** @type {Game} */ ({}),
  state: /** @type {State} */ ({}),
  text: "",
  /** The forecast of `foreseen`, which may be a keystroke behind `text`. */
  outlook: /** @type {Outlook} */ ({}),
  foreseen: "",
  /** The towns and forces known after the last turn. */
  things: /** @type {Thing[]} */ ([]),
  /** The turn that the map and the report show. */
  turn: 0,
  chosen: /** @type {string | null} */ (null),
  province: /** @type {Place | null} */ (null),
  /** The provinces that the guide points at. */
  pointed: /** @type {Place[]} */ ([]),
  /** Whether the draft is safe, in words. */
  saving: "",
  /** The ids of the screens that hold something unread. */
  unread: /** @type {string[]} */ ([]),
};

/** @type {[string[], () => unknown][]} */
const watchers = [];

/**
 * @param {(keyof typeof store)[]} keys
 * @param {() => unknown} react
 */
export function watch(keys, react) {
  watchers.push([keys, react]);
}

/** @param {Partial<typeof store>} changes */
export function set(changes) {
  Object.assign(store, changes);
  for (const [keys, react] of watchers) if (keys.some((key) => key in changes)) react();
}

/**
 * @param {string | null} ref
 * @returns {Force | undefined}
 */
export const forceOf = (ref) => store.outlook.forces.find((force) => force.ref === ref);

/**
 * The first force of the player's that these words name, itself or by one of its characters.
 * @param {string} words
 */
export function forceIn(words) {
  for (const word of words.toUpperCase().split(/\W+/)) {
    const home = store.outlook.forces.find((each) => each.characters.some(([id]) => id === word));
    const force = forceOf(word) ?? home;
    if (force) return force;
  }
  return undefined;
}

/** @param {Outlook["notices"][0]} notice */
export const subjectOf = ({ force, words }) =>
  forceOf(force) ?? forceIn((words.match(/\((NEW)?\d+\)/g) ?? []).join(" "));

/** @param {number} turn */
export const goToTurn = (turn) => set({ turn, chosen: null });

/** Whether the map shows the world that orders are being written for. */
export const isPresent = () => store.turn === store.game.turn;

/** @param {Place} place */
export const at = (place) => place.join(",");

/**
 * Shows one of the player's forces on the map.
 * @param {string} ref
 */
export function goTo(ref) {
  location.hash = "map";
  if (!isPresent()) set({ turn: store.game.turn });
  set({ chosen: ref, province: null });
}
