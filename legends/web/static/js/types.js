/** The shapes of what the server sends, from `legends/web/views/`. */

/** @typedef {[number, number]} Place */
/** @typedef {"before" | "after"} Moment of the march */
/** @typedef {"own" | "ally" | "other" | "neutral"} Relation */
/**
 * @typedef {object} Thing a town or force on the map
 * @property {string} ref
 * @property {string} name
 * @property {string} label
 * @property {string} kind
 * @property {Place} place
 * @property {Relation} relation
 * @property {string} [id] in the editor, where `ref` stays the same while the id is changed
 * @property {string} [owner]
 * @property {number} [player]
 * @property {string | null} [walls]
 * @property {string | null} [size]
 * @property {string} [about] of a lair, or of a named place or region, which has no `ref`
 */
/** @typedef {{name: string, water: boolean, cost: string, paper: string, tone: string, ink: string, sign: string, solid: boolean}} Terrain */
/** @typedef {{terrain: string, seen: number, cost: string, sum: string} & Record<string, any>} Province */
/**
 * @typedef {object} Signs
 * @property {number} turn
 * @property {number} width
 * @property {number} height
 * @property {number} sheet
 * @property {Record<string, Terrain>} terrains
 * @property {Thing[]} things
 * @property {[string, Place, Place][]} legs
 * @property {Place[]} battles
 */
/**
 * @typedef {object} Route
 * @property {string} mode
 * @property {string[]} path
 * @property {Place | null} goal
 * @property {string} points
 * @property {[Place, string, string][]} steps each with its cost and its sum
 * @property {[Place, string | null][]} ahead
 * @property {number | null} arrival
 * @property {number} line 0 for a journey that carries on
 * @property {string} message
 */
/**
 * @typedef {object} Force the player's own, or a host of their characters
 * @property {string} ref
 * @property {string} name
 * @property {string} label
 * @property {string} kind
 * @property {boolean} own
 * @property {Place} place
 * @property {Place} end
 * @property {number} heads
 * @property {Record<string, number>} stock its possessions and population, before any order
 * @property {string | null} stuck
 * @property {boolean} idle
 * @property {string | null} duty the standing order that keeps it where it is
 * @property {[Place, string][]} stops of its trade route, with the deals at each
 * @property {[string, string][]} characters
 * @property {Record<string, string>} slots
 * @property {Route} [route]
 */
/** @typedef {{line: number, text: string, when: string, state: string, refused: boolean, message: string, warnings: string[], made?: string | null}} Told */
/**
 * @typedef {object} Outlook
 * @property {boolean} readable
 * @property {string[]} orders
 * @property {Told[]} lines
 * @property {Force[]} forces
 * @property {{words: string, force: string | null, urgent: boolean}[]} notices
 * @property {Record<string, {to: string[], needs: string[]}>} offers
 * @property {Record<string, {words: string, order: string}>} attacks
 * @property {{columns: {title: string}[], camps: {forces: string[], row: import("./blocks.js").Row}[]}} supply
 */
/** @typedef {{kind: string, name: string, slot: number, count: number, label: string, berth: number, leads: boolean}} Holding */
/**
 * @typedef {object} Details a force in full, at one moment
 * @property {string} ref
 * @property {string} label
 * @property {string} kind
 * @property {Place} place
 * @property {boolean} own
 * @property {Holding[]} holdings
 * @property {[string, string][]} beside
 * @property {import("./blocks.js").Row[][]} card
 * @property {[string, number, number][]} gauges
 * @property {Record<string, {points: string | null, words: string}>} paces
 * @property {string | null} stuck
 * @property {{known: Place[], unknown: Place[]}} [reach]
 */
/**
 * @typedef {object} Parameter
 * @property {string} kind
 * @property {string} field
 * @property {string} label
 * @property {string} what
 * @property {boolean} optional
 * @property {string} keyword
 * @property {string[]} choices
 * @property {Parameter[]} [parts]
 * @property {{label: string, value: unknown}} [whole] what may stand for all the rows of a list
 * @property {Parameter[][]} [forms]
 * @property {string} [slot_field]
 * @property {number} [least]
 * @property {number} [most]
 * @property {any} [start] what a form begins with, if the page has chosen
 */
/** @typedef {{word: string, usage: string, example: string, summary: string, spellings: string[], forms: boolean, parameters: Parameter[]}} Order */
/** @typedef {{label: string, place: Place, seen: number | null}} Market */
/** @typedef {{item: string} & Record<"buy" | "sell", Market & {price: number}>} Trade */
/**
 * @typedef {object} Game
 * @property {string} name
 * @property {number} player
 * @property {number} turn
 * @property {number} revision
 * @property {string} stage changes when a turn is run or taken back
 * @property {number} coming the turn that orders are written for
 * @property {string | null} left the draft of the turn before, if it was never sent
 * @property {number} first
 * @property {boolean} over
 * @property {boolean} has_lessons
 * @property {boolean} handed_over whether the position is new to its holder
 * @property {string | null} due
 * @property {string[]} standing the orders that run if none are sent
 * @property {[number, string][]} players
 * @property {Record<string, Place>} directions
 * @property {string[]} modes
 * @property {number} slots of a force
 * @property {Order[]} orders
 * @property {Market[]} markets that a route may call at
 * @property {Trade[]} trades
 * @property {[Place, string][]} findings the last turn's spying and plunder
 */
/** @typedef {{mark: string, at: string, source: string, lines: string[]}} Sent */
/** @typedef {{text: string, version: number, seen: string | null}} Draft */
/** @typedef {{stage: string, deadline: {at: string, held: boolean} | null, sent: Sent | null, draft: Draft | null, presence: {ready: boolean | null, away_until: number, away: string | null} | null}} State */

export {};
