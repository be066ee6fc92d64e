/** The ground's colours, by day and by night. */

export const night = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} colour as #rrggbb */
export const channels = (colour) =>
  [1, 3, 5].map((n) => Number.parseInt(colour.slice(n, n + 2), 16));

/**
 * @param {string} a as #rrggbb
 * @param {string} b
 * @param {number} share of b
 */
function mix(a, b, share) {
  const parts = channels(a).map((part, n) =>
    Math.round(part * (1 - share) + channels(b)[n] * share),
  );
  return `#${parts.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {import("../types.js").Terrain} terrain */
export function coloursOf({ paper, tone, ink, water }) {
  const day = water ? mix(paper, "#4f93c4", 0.36) : mix(paper, tone, 0.32);
  if (!night.matches) return { fill: day, ink };
  const fill = water ? "#1b3a55" : mix(mix(day, tone, 0.35), "#141a20", 0.56);
  return { fill, ink: mix(fill, paper, 0.5) };
}

const DAY = {
  shallows: "#e2f2f866",
  shore: "#3f5c70",
  grid: "#3a2f1420",
  river: "#3f86bd",
  road: "#6b4a26",
  paving: "#f8ecd0",
  ink: "#2b2619",
  mist: "#ded6c0",
  barrier: "#b3261e",
};
const NIGHT = {
  ...DAY,
  shallows: "#4b86b040",
  shore: "#8fb2c9",
  grid: "#ffffff12",
  river: "#5ea6dd",
  road: "#1a1510",
  paving: "#cdb587",
  ink: "#eee8d8",
  mist: "#11151b",
  barrier: "#ff8277",
};

export const inks = () => (night.matches ? NIGHT : DAY);
