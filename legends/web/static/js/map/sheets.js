/** The known provinces of one turn, fetched a sheet at a time as they come into sight. */

import { ask } from "../server.js";

/** @import {Province, Signs} from "../types.js" */

/** @type {Promise<unknown>[]} so few sheets come at once that a forecast never waits behind them */
const lanes = [Promise.resolve(), Promise.resolve(), Promise.resolve()];

export class Sheets {
  /** @type {Map<number, Promise<void>>} */
  #asked = new Map();
  /** @type {Map<number, {kinds: Province[], cells: number[]}>} */
  #held = new Map();

  /**
   * @param {Signs} signs
   * @param {string} path of the map on the server
   */
  constructor(signs, path) {
    this.signs = signs;
    this.path = path;
  }

  /**
   * Undefined if it is unknown, or its sheet has not come.
   * @param {number} x
   * @param {number} y
   * @returns {Province | undefined}
   */
  at(x, y) {
    if (x < 1 || y < 1) return undefined;
    const sheet = this.#held.get(this.#key(x, y));
    return sheet?.kinds[sheet.cells[this.#cell(x, y)]];
  }

  /**
   * Changes a province. A sheet that is on its way may be from before the change, so it waits.
   * @param {import("../types.js").Place} place
   * @param {Province} province
   */
  async put([x, y], province) {
    await this.#asked.get(this.#key(x, y))?.catch(() => {});
    const sheet = this.#held.get(this.#key(x, y));
    if (sheet) sheet.cells[this.#cell(x, y)] = sheet.kinds.push(province) - 1;
  }

  /** @type {(x: number, y: number) => number} */
  #key = (x, y) =>
    Math.floor((x - 1) / this.signs.sheet) * 1000 + Math.floor((y - 1) / this.signs.sheet);

  /** @type {(x: number, y: number) => number} */
  #cell = (x, y) => ((y - 1) % this.signs.sheet) * this.signs.sheet + ((x - 1) % this.signs.sheet);

  /** @param {number[]} box west, north, east and south */
  async fetch([west, north, east, south]) {
    const { sheet, width, height, turn } = this.signs;
    const index = (/** @type {number} */ n) => Math.floor((Math.max(n, 1) - 1) / sheet);
    const wanted = [];
    for (let column = index(west); column <= index(Math.min(east, width)); column++) {
      for (let row = index(north); row <= index(Math.min(south, height)); row++) {
        const key = column * 1000 + row;
        if (!this.#asked.has(key)) {
          const coming = (lanes.shift() ?? Promise.resolve()).then(async () => {
            this.#held.set(key, await ask(`${this.path}/${column}/${row}?turn=${turn}`));
          });
          lanes.push(coming.catch(() => this.#asked.delete(key)));
          this.#asked.set(key, coming);
        }
        wanted.push(this.#asked.get(key));
      }
    }
    await Promise.all(wanted);
  }
}
