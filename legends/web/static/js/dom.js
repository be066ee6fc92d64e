/** Builds elements. Whatever is given as a string stays text. */

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/** @param {Element} element */
const repeats = (element) => element.hasAttribute("data-repeats");

/**
 * A click or a form is not taken again until the promise that it gave is settled.
 * @param {Element} element
 * @param {string} type
 * @param {(event: Event) => unknown} react
 */
function listen(element, type, react) {
  let isBusy = false;
  element.addEventListener(type, async (event) => {
    if (isBusy) return event.preventDefault();
    const work = react(event);
    isBusy = work instanceof Promise && ["click", "submit"].includes(type) && !repeats(element);
    try {
      await work;
    } finally {
      isBusy = false;
    }
  });
}

/** A double click on a button counts as one click, unless the button has `data-repeats`. */
function dropSecondClick(/** @type {MouseEvent} */ event) {
  const pressed = event.target instanceof Element && event.target.closest("button");
  if (event.detail < 2 || !pressed || repeats(pressed)) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", dropSecondClick, { capture: true });

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") listen(element, name.slice(2), value);
    else if (value === null || value === undefined) continue;
    else if (name.startsWith("aria-") || typeof value !== "boolean")
      element.setAttribute(name, String(value));
    else if (value) element.setAttribute(name, "");
  }
  element.append(...nodes(children));
  return element;
}

/**
 * `h("button", {class: "primary", onclick: send}, "Send")`
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces what an element holds. The focus stays on whatever has the same `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  element.replaceChildren(...nodes(children));
  if (!focused) return;
  const again = key
    ? element.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`)
    : null;
  const next = focused.isConnected ? focused : (again ?? element.closest("[tabindex]"));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @param {Child} words with anything but a string, give a `data-key` to keep the focus by
 * @param {() => unknown} onclick
 * @param {Attributes} more
 */
export function button(words, onclick, more = {}) {
  const key = typeof words === "string" ? words : null;
  return h("button", { type: "button", "data-key": key, onclick, ...more }, words);
}

/** @type {(words: string, href: string) => HTMLElement} */
export const download = (words, href) => h("a", { class: "button", href, download: true }, words);

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en-GB");

/**
 * @param {number} count
 * @param {string} noun
 */
export const several = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} words */
export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/**
 * An instant on the reader's own clock.
 * @param {string} instant
 */
export function localTime(instant) {
  return new Date(instant).toLocaleString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
}
