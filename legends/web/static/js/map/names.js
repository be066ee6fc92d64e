/** Keeps the names on the map from printing over each other. */

/** @type {(a: DOMRect, b: DOMRect) => boolean} */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/**
 * A name that has no room below its sign goes above it, or else is left to the readout.
 * Towns come first, and give way only to each other.
 * @param {HTMLElement} map
 */
export function placeNames(map) {
  const all = (/** @type {string} */ selector) => [...map.querySelectorAll(selector)];
  for (const name of all(".name")) name.classList.remove("above", "crowded");
  const signs = all(".spot > .sign, .spot .tag").map((each) => ({
    spot: each.closest(".spot"),
    box: each.getBoundingClientRect(),
  }));
  // All are measured before any is changed, so that the page is laid out once.
  const names = [...all(".name.town"), ...all(".name:not(.town)")].map((name) => {
    const [below, cell] = [name, name.parentElement ?? name].map((e) => e.getBoundingClientRect());
    const top = cell.top + cell.bottom - below.bottom;
    return { name, below, above: new DOMRect(below.x, top, below.width, below.height) };
  });
  /** @type {DOMRect[]} */
  const taken = [];
  for (const { name, below, above } of names) {
    const shunned = name.matches(".town") ? [] : signs.filter((s) => s.spot !== name.parentElement);
    const isFree = (/** @type {DOMRect} */ box) =>
      !taken.some((each) => overlap(box, each)) && !shunned.some((each) => overlap(box, each.box));
    const box = (name.matches(".region") ? [below] : [below, above]).find(isFree);
    if (box) taken.push(box);
    if (box !== below) name.classList.add(box ? "above" : "crowded");
  }
}
