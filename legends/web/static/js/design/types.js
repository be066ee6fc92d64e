/** The shapes of what the editor's routes send. */

/** @import {Place, Province, Thing} from "../types.js" */

/** @typedef {{node: number, tag: string, form: string, values: Record<string, string>, text: string, children: Part[]}} Part an element of the world's XML */
/** @typedef {{level: "fault" | "warning", message: string, node: number | null, part: number | null, field: string | null, place: Place | null, rule: string | null, where: string}} Problem */
/** @typedef {Thing & {node: number, corners?: [Place, Place]}} Placed */
/** @typedef {{started: boolean, starts?: string[], revision: string, name: string, width: number, height: number, world: number, map: number, unsaved: boolean, undo: string | null, redo: string | null, changed_on_disk: string[]}} Status */
/** @typedef {{name: string, label: string, type: string, required: boolean, default: string | null, choices?: string[], options?: [string, string][], list?: string, open?: boolean}} Field */
/** @typedef {{tag: string, label: string, text: boolean, fields: Field[], children: {tag: string, form: string, many: boolean}[]}} Form */
/** @typedef {{gauges: [string, number, number][], paces: Record<string, {points: string | null, words: string}>, stuck: string | null, food: {eats: number, turns: number | null}}} Figures */
/** @typedef {{element: Part, problems: Problem[], figures: Figures | null}} Opened */
/** @typedef {{columns: string[], rows: {label: string, figures: (number | string)[]}[], verdict: string, method: string, fair: boolean}} Fairness */
/** @typedef {{node: number, label: string}} Entry */
/** @typedef {{do: string} & Record<string, unknown>} Edit */
/**
 * @typedef {object} Change
 * @property {Status} status
 * @property {number[]} made
 * @property {{place: Place, kind: Province}[]} cells
 * @property {Placed[]} things
 * @property {number[]} gone
 * @property {boolean} reload
 * @property {boolean} lists
 * @property {Opened[]} parts
 */
/**
 * @typedef {object} Screen
 * @property {string} title
 * @property {() => unknown} show
 * @property {() => unknown} [refresh] once a change has been checked, or another part is chosen
 * @property {boolean} [hasForms] whether the chosen part stays open on it
 */

export {};
