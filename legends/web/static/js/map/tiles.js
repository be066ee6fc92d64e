/** The ground as canvases, each painted once as it comes into sight. */

import { isPassing, whenBack } from "../server.js";
import { paint } from "./ground.js";

/** @import {Sheets} from "./sheets.js" */

const TILE = 256;

/** @param {number} zoom */
export const sizeAt = (zoom) => 4 * Math.SQRT2 ** zoom;

/** @param {Sheets} sheets */
export function groundLayer(sheets) {
  const { width, height } = sheets.signs;
  const layer = L.gridLayer({
    tileSize: TILE,
    bounds: L.latLngBounds([-1, -1], [height + 1, width + 1]),
  });
  const redraw = () => layer.redraw();
  /** @type {(tile: L.Coords, done: L.DoneCallback) => HTMLElement} */
  const createTile = ({ x, y, z }, done) => {
    const canvas = document.createElement("canvas");
    const [size, side] = [sizeAt(z), Math.round(TILE * Math.min(devicePixelRatio, 2))];
    canvas.width = canvas.height = side;
    const [span, scale] = [TILE / size, (size * side) / TILE];
    const box = [x * span, y * span, (x + 1) * span + 2, (y + 1) * span + 2].map(Math.floor);
    const drawn = sheets.fetch(box.map((n, index) => n + (index < 2 ? -1 : 1))).then(() => {
      const pen = canvas.getContext("2d");
      pen?.setTransform(scale, 0, 0, scale, -x * side, -y * side);
      if (pen) paint(pen, sheets, box, size);
    });
    drawn.catch((error) => isPassing(error) && whenBack(redraw));
    drawn.finally(() => done(undefined, canvas));
    return canvas;
  };
  return Object.assign(layer, { createTile });
}
