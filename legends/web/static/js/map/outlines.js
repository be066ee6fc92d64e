/** The crooked lines of the ground: borders, roads and rivers. The unit is one province. */

/** @import {Cell} from "./ground.js" */
/** @import {Sheets} from "./sheets.js" */

export const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const CORNERS = [
  [-1, -1],
  [0, -1],
  [0, 0],
  [-1, 0],
];
const AROUND = [...SIDES, [1, 1], [1, -1], [-1, 1], [-1, -1]];

/** @type {(x: number, y: number, salt: number) => number} from -0.5 to 0.5, always the same */
export function noise(x, y, salt) {
  const n = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453;
  return n - Math.floor(n) - 0.5;
}

/** @type {(x: number, y: number, by?: number) => [number, number]} */
export const shaken = (x, y, by = 0.17) => [x + by * noise(x, y, 1), y + by * noise(x, y, 2)];

/**
 * One border, drawn a little crooked, and the same from the provinces on both sides of it.
 * @type {(path: Path2D, x: number, y: number, side: number, begins: boolean) => void}
 */
export function border(path, x, y, side, begins) {
  const [[a, b], [c, d]] = [CORNERS[side], CORNERS[(side + 1) % 4]];
  const along = (/** @type {number} */ t) =>
    shaken(x + a + (c - a) * t, y + b + (d - b) * t, t % 1 ? 0.34 : 0.17);
  if (begins) path.moveTo(...along(0));
  path.bezierCurveTo(...along(0.25), ...along(0.75), ...along(1));
}

/** @type {(cells: Cell[]) => Path2D} */
export function outline(cells) {
  const path = new Path2D();
  for (const [x, y] of cells) {
    for (let side = 0; side < 4; side++) border(path, x, y, side, side === 0);
  }
  return path;
}

/**
 * Joins each province that has the feature to its neighbours that have it.
 * @type {(cells: Cell[], sheets: Sheets, feature: string, bend: number) => Path2D}
 */
export function network(cells, sheets, feature, bend) {
  const path = new Path2D();
  const has = (/** @type {number} */ x, /** @type {number} */ y) => sheets.at(x, y)?.[feature];
  for (const [x, y, province] of cells) {
    if (!province[feature]) continue;
    const links = AROUND.filter(
      ([i, j]) => has(x + i, y + j) && !(i && j && (has(x + i, y) || has(x, y + j))),
    );
    const isSea = (/** @type {number[]} */ [i, j]) =>
      sheets.signs.terrains[sheets.at(x + i, y + j)?.terrain ?? ""]?.water;
    const mouth = feature === "river" && links.length < 2 && SIDES.find(isSea);
    const ways = [...links, ...(mouth ? [mouth] : [])];
    const ends = (
      ways.length
        ? ways
        : [
            [-0.7, 0.2],
            [0.7, -0.2],
          ]
    ).map(([i, j]) => shaken(x - 0.5 + i / 2, y - 0.5 + j / 2, bend));
    const middle = shaken(x - 0.5, y - 0.5, bend);
    for (const end of ends.length > 1 ? ends.slice(1) : [middle]) {
      path.moveTo(...ends[0]);
      path.quadraticCurveTo(...middle, ...end);
    }
  }
  return path;
}
