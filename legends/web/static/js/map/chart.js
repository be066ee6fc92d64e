/** The map as a thing to pan, zoom and point at. Only this module knows of Leaflet. */

import { ask, isPassing, whenBack } from "../server.js";
import { night } from "./colours.js";
import { arrow, rectangle, square } from "./figures.js";
import { paint } from "./ground.js";
import { Sheets } from "./sheets.js";
import { placeNames, spot } from "./signs.js";

/** @import {Place, Province, Signs, Thing} from "../types.js" */

const TILE = 256;

/** @param {number} zoom */
const sizeAt = (zoom) => 4 * Math.SQRT2 ** zoom;

/** @type {WeakMap<Element, {around: number[], draw: () => void}>} what each canvas depends on */
const painted = new WeakMap();

/** @type {(sheets: Sheets) => L.GridLayer} canvases, each painted as it comes into sight */
function groundLayer(sheets) {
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
    const around = box.map((n, index) => n + (index < 2 ? -1 : 1));
    const draw = () => {
      canvas.width = side; // which wipes it
      const pen = canvas.getContext("2d");
      pen?.setTransform(scale, 0, 0, scale, -x * side, -y * side);
      if (pen) paint(pen, sheets, box, size);
    };
    painted.set(canvas, { around, draw });
    const drawn = sheets.fetch(around).then(draw);
    drawn.catch((error) => isPassing(error) && whenBack(redraw));
    drawn.finally(() => done(undefined, canvas));
    return canvas;
  };
  return Object.assign(layer, { createTile });
}

/** @typedef {{runs: Place[][], style: string, filled?: boolean} | {place: Place, label: HTMLElement}} Mark */
/** @typedef {{to: (place: Place) => void, drop: (place: Place) => unknown, cancel: () => void}} Drag */
/**
 * @typedef {object} Handlers
 * @property {(place: Place, ref: string | undefined) => unknown} [pick]
 * @property {(place: Place) => void} [point]
 * @property {(place: Place, ref: string | undefined) => Drag | undefined} [grab] takes a drag that would pan
 */

const MOST_SPOTS = 500;
const [HOME_ZOOM, NEAREST_ZOOM] = [8, 9];
/** @type {Record<string, Place>} */
const KEYS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** @param {Place} place */
const centre = ([x, y]) => L.latLng(y - 0.5, x - 0.5);
/** @type {(place: Place, html: HTMLElement, zIndexOffset?: number) => L.Marker} */
const pin = (place, html, zIndexOffset = 0) =>
  L.marker(centre(place), {
    icon: L.divIcon({ html, className: "", iconSize: [0, 0] }),
    interactive: false,
    keyboard: false,
    zIndexOffset,
  });

export class Chart {
  /** @type {Sheets | undefined} */
  sheets;
  /** @type {Place | undefined} */
  #cursor;
  /** @type {L.GridLayer | undefined} */
  #ground;
  /** @type {Map<string, L.LayerGroup>} */
  #layers = new Map();
  /** @type {{place: Place, things: Thing[], fought: boolean, pin?: L.Marker, shows?: string}[]} */
  #spots = [];
  /** @type {string | null} */
  #chosen = null;
  #showing = 0;
  #wasDragged = false;
  /** @type {L.Map} */
  #map;
  /** @type {Handlers} */
  #handlers;

  /**
   * @param {HTMLElement} element
   * @param {Handlers} handlers
   */
  constructor(element, handlers = {}) {
    const crs = L.Util.extend({}, L.CRS.Simple, {
      transformation: new L.Transformation(1, 0, 1, 0),
      scale: sizeAt,
      zoom: (/** @type {number} */ size) => 2 * Math.log2(size / 4),
    });
    const plain = { attributionControl: false, zoomControl: false, keyboard: false };
    const still = { doubleClickZoom: false, fadeAnimation: false, zoomAnimation: false };
    const map = L.map(element, { crs, minZoom: 0, maxZoom: NEAREST_ZOOM, ...plain, ...still });
    map.setView([0, 0], 0); // Leaflet throws if it is used before it has a view
    [this.#map, this.#handlers] = [map, handlers];
    L.control.zoom({ position: "bottomright" }).addTo(map);
    map.getPane("mapPane")?.setAttribute("aria-hidden", "true");
    element.classList.add("chart");
    Object.assign(element, { tabIndex: 0, role: "application" });
    element.ariaLabel = "The map. Arrow keys point at a province, Enter picks it, + and - zoom.";
    element.addEventListener("keydown", (event) => event.target === element && this.#key(event));
    map.on("mousemove", ({ originalEvent: event }) => {
      const place = this.#under(event);
      if (`${place}` !== `${this.#cursor}` && !event.buttons) this.point(place);
    });
    map.on("click", (event) => {
      if (event.originalEvent.detail > 1 || this.#wasDragged) return; // the rest of a gesture
      const [place, ref] = this.#aimedAt(event.originalEvent);
      if (this.point(place)) handlers.pick?.(place, ref);
    });
    element.addEventListener("pointerdown", (event) => this.#grab(event), { capture: true });
    map.on("moveend", () => this.#drawSpots());
    night.addEventListener("change", () => this.#ground?.redraw());
    new ResizeObserver(() => element.clientWidth && map.invalidateSize()).observe(element);
  }

  /**
   * Shows that turn, or else the last. The first showing looks at the reader's own.
   * @param {number} [turn]
   * @param {string} path of the map on the server
   * @returns {Promise<Signs>}
   */
  async show(turn, path = "map") {
    const showing = ++this.#showing;
    /** @type {Signs} */
    const signs = await ask(turn === undefined ? path : `${path}?turn=${turn}`);
    if (showing !== this.#showing) return signs;
    const [old, { width, height }] = [this.#ground, signs];
    const before = this.sheets;
    this.sheets = new Sheets(signs, path);
    if (before?.path !== path || before.signs.width !== width || before.signs.height !== height) {
      const own = signs.things.filter((thing) => thing.relation === "own");
      const places = own.map((thing) => thing.place);
      const corners = [L.latLng(0, 0), L.latLng(height, width)];
      const bounds = L.latLngBounds(places.length ? places.map(centre) : corners);
      this.#map.fitBounds(bounds, { maxZoom: HOME_ZOOM, padding: [45, 60], animate: false });
    }
    this.#ground = groundLayer(this.sheets).addTo(this.#map);
    this.#ground.once("load", () => old?.remove());
    const edge = rectangle([1, 1], [width, height]);
    const trails = ["ground", "air"].map((way) => ({
      runs: signs.legs.filter((leg) => leg[0] === way).flatMap(([, from, to]) => arrow(from, to)),
      style: `trail ${way}`,
    }));
    this.mark("turn", [{ runs: [edge], style: "edge" }, ...trails]);
    this.stand(signs.things, null);
    return signs;
  }

  /** Brings the whole map into sight. */
  lookAtAll() {
    const { width = 1, height = 1 } = this.sheets?.signs ?? {};
    const bounds = L.latLngBounds([0, 0], [height, width]);
    this.#map.invalidateSize();
    this.#map.fitBounds(bounds, { maxZoom: HOME_ZOOM, animate: false });
  }

  /**
   * Changes some provinces, and paints again only the canvases that show them.
   * @param {{place: Place, kind: Province}[]} cells
   */
  async repaint(cells) {
    await Promise.all(cells.map(({ place, kind }) => this.sheets?.put(place, kind)));
    for (const canvas of this.#ground?.getContainer()?.querySelectorAll("canvas") ?? []) {
      const tile = painted.get(canvas);
      const [west, north, east, south] = tile?.around ?? [];
      if (cells.some(({ place: [x, y] }) => x >= west && x <= east && y >= north && y <= south))
        tile?.draw();
    }
  }

  /**
   * @param {Thing[]} things
   * @param {string | null} chosen
   */
  stand(things, chosen) {
    const spots = new Map();
    const at = (/** @type {Place} */ place) => {
      if (!spots.has(`${place}`)) spots.set(`${place}`, { place, things: [], fought: false });
      return spots.get(`${place}`);
    };
    for (const thing of things) if (thing.relation === "own") at(thing.place); // these come first
    for (const thing of things) at(thing.place).things.push(thing);
    for (const place of this.sheets?.signs.battles ?? []) at(place).fought = true;
    const old = this.#spots;
    [this.#spots, this.#chosen] = [[...spots.values()], chosen];
    for (const { place, pin, shows } of old.filter((each) => each.pin)) {
      const now = spots.get(`${place}`);
      if (now && this.#content(now) === shows) Object.assign(now, { pin, shows });
      else pin?.remove();
    }
    this.#drawSpots();
  }

  /**
   * Replaces the lines and labels of one layer.
   * @param {string} name
   * @param {Mark[]} marks
   */
  mark(name, marks) {
    this.#layers.get(name)?.remove();
    const drawn = marks.map((mark) => {
      if ("label" in mark) return pin(mark.place, mark.label, 1000);
      const runs = mark.runs.map((run) => run.map(centre));
      const options = { className: mark.style, interactive: false, smoothFactor: 0 };
      return mark.filled ? L.polygon(runs, options) : L.polyline(runs, options);
    });
    this.#layers.set(name, L.layerGroup(drawn).addTo(this.#map));
  }

  /**
   * Brings a province into sight, unless it is well in sight already.
   * @param {Place} place
   */
  look(place) {
    this.#map.invalidateSize();
    if (!this.#map.getBounds().pad(-0.2).contains(centre(place))) this.#map.panTo(centre(place));
    this.point(place);
  }

  /**
   * Moves the map just so far that a province and its labels are clear of the edges and the tools.
   * @param {Place} place
   */
  reveal(place) {
    const across = Math.min(70, this.#map.getSize().x / 2);
    const down = Math.min(95, this.#map.getSize().y / 2);
    this.#map.panInside(centre(place), { padding: [across, down], animate: false });
  }

  /** @param {Place} place */
  holds([x, y]) {
    const signs = this.sheets?.signs;
    return Boolean(signs && x >= 1 && y >= 1 && x <= signs.width && y <= signs.height);
  }

  /**
   * Gives false for a place off the map.
   * @param {Place} place
   */
  point(place) {
    if (!this.holds(place)) return false;
    if (`${place}` !== `${this.#cursor}`)
      this.mark("cursor", [{ runs: [square(place)], style: "cursor" }]);
    this.#cursor = place;
    this.#handlers.point?.(place);
    return true;
  }

  /** @type {(event: MouseEvent) => Place} */
  #under = (event) => {
    const { lng, lat } = this.#map.mouseEventToLatLng(event);
    return [Math.ceil(lng), Math.ceil(lat)];
  };

  /** @type {(event: MouseEvent) => [Place, string | undefined]} a sign may overhang its province */
  #aimedAt = (event) => {
    const sign = /** @type {Element} */ (event.target).closest("[data-ref]");
    const own = this.#spots.find((each) => sign && each.pin?.getElement()?.contains(sign));
    return [own?.place ?? this.#under(event), sign?.getAttribute("data-ref") ?? undefined];
  };

  /**
   * A press that never leaves its province is left to become a click.
   * @param {PointerEvent} press
   */
  #grab(press) {
    this.#wasDragged = false;
    const isControl = /** @type {Element} */ (press.target).closest(".leaflet-control");
    if (press.button || !press.isPrimary || isControl) return;
    const [place, ref] = this.#aimedAt(press);
    const drag = this.holds(place) && this.#handlers.grab?.(place, ref);
    if (!drag) return;
    const over = new AbortController();
    let last = this.#under(press);
    /** @type {(type: string, react: (event: any) => unknown) => void} */
    const on = (type, react) => addEventListener(type, react, { signal: over.signal });
    const end = (isDropped = false) => {
      over.abort();
      this.#map.dragging.enable();
      return isDropped ? drag.drop(last) : drag.cancel();
    };
    this.#map.dragging.disable();
    on("pointermove", (event) => {
      const now = this.#under(event);
      if (`${now}` === `${last}` || !this.point(now)) return;
      [last, this.#wasDragged] = [now, true];
      drag.to(now);
    });
    on("pointerup", () => end(this.#wasDragged));
    on("pointercancel", () => end());
    on("pointerdown", (event) => event.isPrimary || end()); // a second finger zooms
    on("keydown", (event) => event.key === "Escape" && end());
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const middle = this.#map.getCenter();
    const [x, y] = this.#cursor ?? [Math.ceil(middle.lng), Math.ceil(middle.lat)];
    const [step, far] = [KEYS[event.key], event.shiftKey ? 5 : 1];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) {
      /** @type {Place} */
      const place = [x + step[0] * far, y + step[1] * far];
      if (this.point(place)) this.reveal(place);
    } else if (event.key === "Enter" || event.key === " ") {
      if (this.point([x, y])) this.#handlers.pick?.([x, y], undefined);
    } else if (event.key === "+" || event.key === "=") this.#map.zoomIn();
    else if (event.key === "-") this.#map.zoomOut();
    else return;
    event.preventDefault();
  }

  /** @type {(spot: {things: Thing[], fought: boolean}) => string} a pin stays while this is the same */
  #content = ({ things, fought }) =>
    JSON.stringify([things, fought, things.findIndex((thing) => thing.ref === this.#chosen)]);

  /** Only those in sight are in the page, so that a big map pans as a small one does. */
  #drawSpots() {
    const [map, size] = [this.#map, sizeAt(this.#map.getZoom())];
    map.getContainer().style.setProperty("--cell", `${size}px`);
    map.getContainer().classList.toggle("far", size < 20);
    map.getContainer().classList.toggle("middling", size < 60);
    const bounds = map.getBounds().pad(0.25);
    let room = MOST_SPOTS;
    for (const each of this.#spots) {
      if (bounds.contains(centre(each.place)) && room-- > 0) {
        if (each.pin) continue;
        each.shows = this.#content(each);
        each.pin = pin(each.place, spot(each.things, each.fought, this.#chosen)).addTo(map);
      } else {
        each.pin?.remove();
        each.pin = undefined;
      }
    }
    if (size >= 20) placeNames(map.getContainer()); // from afar, none is shown
  }
}
