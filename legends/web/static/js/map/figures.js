/** Places, and lines on the map as runs of them. */

/** @import {Place} from "../types.js" */

/** @type {(one: Place, other: Place) => boolean} */
export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];

/** @type {(first: Place, last: Place) => Place[]} the way round them and all between */
export const rectangle = ([west, north], [east, south]) => [
  [west - 0.5, north - 0.5],
  [east + 0.5, north - 0.5],
  [east + 0.5, south + 0.5],
  [west - 0.5, south + 0.5],
  [west - 0.5, north - 0.5],
];

/** @param {Place} place */
export const square = (place) => rectangle(place, place);

/**
 * A step, with a barb that shows its way.
 * @type {(from: Place, to: Place) => Place[][]}
 */
export function arrow(from, to) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) * 9;
  const [u, v] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const [x, y] = [(from[0] + to[0]) / 2 + u / 2, (from[1] + to[1]) / 2 + v / 2];
  return [
    [from, to],
    [
      [x - u - v, y - v + u],
      [x, y],
      [x - u + v, y - v - u],
    ],
  ];
}
