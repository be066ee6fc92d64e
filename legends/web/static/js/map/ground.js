/** Paints provinces on a canvas whose unit is one province. x,y spans from x-1,y-1 to x,y. */

import { channels, coloursOf, inks } from "./colours.js";

/** @import {Province} from "../types.js" */
/** @import {Sheets} from "./sheets.js" */

const SIDES = [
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
function noise(x, y, salt) {
  const n = Math.sin(x * 127.1 + y * 311.7 + salt * 74.7) * 43758.5453;
  return n - Math.floor(n) - 0.5;
}

/** @type {(x: number, y: number, by?: number) => [number, number]} */
const shaken = (x, y, by = 0.17) => [x + by * noise(x, y, 1), y + by * noise(x, y, 2)];

/**
 * One border, drawn a little crooked, and the same from the provinces on both sides of it.
 * @type {(path: Path2D, x: number, y: number, side: number, begins: boolean) => void}
 */
function border(path, x, y, side, begins) {
  const [[a, b], [c, d]] = [CORNERS[side], CORNERS[(side + 1) % 4]];
  const along = (/** @type {number} */ t) =>
    shaken(x + a + (c - a) * t, y + b + (d - b) * t, t % 1 ? 0.34 : 0.17);
  if (begins) path.moveTo(...along(0));
  path.bezierCurveTo(...along(0.25), ...along(0.75), ...along(1));
}

/** @type {(cells: Cell[]) => Path2D} */
function outline(cells) {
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
function network(cells, sheets, feature, bend) {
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

/** @typedef {[number, number, Province]} Cell */
/** @typedef {CanvasRenderingContext2D} Pen */

const FINE = 11; // pixels a province, from which it has a shape and a sign
const LETTERED = 40;
// The longer since a province was seen, the more layers of mist lie on it.
const MISTS = [
  { age: 1, alpha: 0.3 },
  { age: 3, alpha: 0.16 },
  { age: 6, alpha: 0.16 },
];

/** @type {(pen: Pen, path: Path2D, colour: string, width: number) => void} */
function stroke(pen, path, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

/**
 * Colours each province as one pixel of a stretched picture, far quicker than as many squares.
 * @type {(pen: Pen, cells: Cell[], box: number[], tint: (province: Province) => number[]) => void}
 */
function mosaic(pen, cells, [west, north, east, south], tint) {
  const picture = new ImageData(east - west + 1, south - north + 1);
  for (const [x, y, province] of cells) {
    picture.data.set(tint(province), 4 * ((y - north) * picture.width + x - west));
  }
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(canvas, west - 1, north - 1);
}

/** @type {(pen: Pen, cells: Cell[], sheets: Sheets, size: number, box: number[]) => void} */
function coarse(pen, cells, sheets, size, box) {
  const [colours, { terrains, turn }] = [inks(), sheets.signs];
  const fills = new Map(
    Object.entries(terrains).map(([key, look]) => [key, [...channels(coloursOf(look).fill), 255]]),
  );
  mosaic(pen, cells, box, (province) => fills.get(province.terrain) ?? []);
  // A line of under a pixel is drawn without working out its outline.
  stroke(pen, network(cells, sheets, "river", 0.42), colours.river, 0.99 / size);
  stroke(pen, network(cells, sheets, "road", 0.1), colours.road, 0.99 / size);
  const mist = [...channels(colours.mist), 0];
  mosaic(pen, cells, box, ({ seen }) => {
    let clear = 1;
    for (const { age, alpha } of MISTS) if (turn - seen >= age) clear *= 1 - alpha;
    mist[3] = 255 * (1 - clear);
    return mist;
  });
}

/** @type {(pen: Pen, cells: Cell[], sheets: Sheets, size: number) => void} */
function fine(pen, cells, sheets, size) {
  const [colours, turn] = [inks(), sheets.signs.turn];
  pen.lineCap = pen.lineJoin = "round";
  terrain(pen, cells, sheets, size);
  stroke(pen, network(cells, sheets, "river", 0.42), colours.river, Math.max(0.075, 1.2 / size));
  const roads = network(cells, sheets, "road", 0.1);
  stroke(pen, roads, colours.road, Math.max(0.095, 1 / size));
  if (size >= 2 * FINE) stroke(pen, roads, colours.paving, 0.05);
  pen.fillStyle = colours.mist;
  for (const { age, alpha } of MISTS) {
    pen.globalAlpha = alpha;
    pen.fill(outline(cells.filter((cell) => turn - cell[2].seen >= age)));
  }
  pen.globalAlpha = 1;
}

/** @type {(pen: Pen, cells: Cell[], sheets: Sheets, size: number) => void} */
function terrain(pen, cells, sheets, size) {
  const { terrains } = sheets.signs;
  const shore = new Path2D();
  for (const [x, y] of cells.filter(([, , province]) => province.coast)) {
    for (const [side, [i, j]] of SIDES.entries()) {
      if (terrains[sheets.at(x + i, y + j)?.terrain ?? ""]?.water) border(shore, x, y, side, true);
    }
  }
  for (const water of [true, false]) {
    for (const [letter, look] of Object.entries(terrains)) {
      const own = look.water === water ? cells.filter((cell) => cell[2].terrain === letter) : [];
      if (!own.length) continue;
      const [shape, { fill, ink }] = [outline(own), coloursOf(look)];
      pen.fillStyle = fill;
      pen.fill(shape);
      stroke(pen, shape, fill, 1 / size);
      if (size >= 2 * FINE) stroke(pen, shape, inks().grid, 0.8 / size);
      if (size >= 1.4 * FINE) glyphs(pen, own, look, ink, size);
    }
    pen.globalCompositeOperation = "source-atop"; // so the shallows lie only on known sea
    for (const width of water ? [0.5, 0.24] : []) stroke(pen, shore, inks().shallows, width);
    pen.globalCompositeOperation = "source-over";
  }
  stroke(pen, shore, inks().shore, 1.4 / size);
}

/** @type {(pen: Pen, cells: Cell[], look: import("../types.js").Terrain, ink: string, size: number) => void} */
function glyphs(pen, cells, look, ink, size) {
  const [sign, all] = [new Path2D(look.sign), new Path2D()];
  const places =
    size < 30 || look.water
      ? [[0.5, 0.5]]
      : [
          [0.7, 0.36],
          [0.34, 0.68],
        ];
  const scale = places.length > 1 || look.water ? 0.036 : 0.055;
  for (const [x, y] of cells) {
    if (look.water && noise(x, y, 3) < 0.15) continue;
    for (const [i, j] of places) {
      const [e, f] = shaken(x - 1 + i, y - 1 + j, 0.14);
      all.addPath(sign, { a: scale, d: scale, e, f });
    }
  }
  pen.globalAlpha = look.water ? 0.5 : 0.72;
  pen.fillStyle = ink;
  if (look.solid) pen.fill(all);
  else stroke(pen, all, ink, Math.max(1 / size, 0.024));
  pen.globalAlpha = 1;
}

/** @type {(pen: Pen, cells: Cell[], turn: number, size: number) => void} */
function marks(pen, cells, turn, size) {
  const bars = new Path2D();
  for (const [x, y, province] of cells) {
    if (!province.barrier) continue;
    bars.rect(x - 0.9, y - 0.9, 0.8, 0.8);
    bars.lineTo(x - 0.1, y - 0.1);
    bars.moveTo(x - 0.9, y - 0.1);
    bars.lineTo(x - 0.1, y - 0.9);
  }
  stroke(pen, bars, inks().barrier, 0.06);
  const [friends, foes] = [new Path2D(), new Path2D()];
  for (const [x, y, { guards, threat }] of cells) {
    if (guards) (threat ? foes : friends).rect(x - 0.95, y - 0.95, 0.9, 0.9);
  }
  pen.setLineDash([0.09, 0.11]);
  stroke(pen, friends, inks().ink, 0.03);
  stroke(pen, foes, inks().barrier, 0.05);
  pen.setLineDash([]);
  if (size < LETTERED) return;
  pen.scale(1 / size, 1 / size);
  pen.font = `${size < 60 ? 9 : 11}px system-ui, sans-serif`;
  pen.fillStyle = inks().ink;
  pen.globalAlpha = 0.72;
  for (const [x, y, { cost, eased, hindered, seen }] of cells) {
    pen.textAlign = "left";
    const spell = (eased ? "▽" : "") + (hindered ? "▲" : "");
    pen.fillText(cost + spell, (x - 0.88) * size, (y - 0.7) * size);
    pen.textAlign = "right";
    if (seen < turn) pen.fillText(`t${seen}`, (x - 0.12) * size, (y - 0.12) * size);
  }
}

/**
 * @param {Pen} pen
 * @param {Sheets} sheets
 * @param {number[]} box west, north, east and south
 * @param {number} size of a province, in pixels
 */
export function paint(pen, sheets, [west, north, east, south], size) {
  /** @type {Cell[]} */
  const cells = [];
  for (let y = north; y <= south; y++) {
    for (let x = west; x <= east; x++) {
      const province = sheets.at(x, y);
      if (province) cells.push([x, y, province]);
    }
  }
  if (size < FINE) coarse(pen, cells, sheets, size, [west, north, east, south]);
  else fine(pen, cells, sheets, size);
  marks(pen, cells, sheets.signs.turn, size);
}
