/** Talks to the server, and notices when it is out of reach. Paths are relative to the page. */

const RETRIES = 4;
const LONGEST_WAIT = 5; // seconds
const PATIENCE = 60_000;
const PROBE_PAUSE = 3000;
const LONGEST_PRESS = 2000;
const UNREACHABLE = "The server cannot be reached.";
/** Whose page this is, lest another sign in from another tab. */
const PLAYER = document.getElementById("play")?.dataset.player ?? "";

/** Which run of which turn the page shows, lest it be answered from another. */
let stage = "";

/** @param {string} shown */
export function askFrom(shown) {
  stage = shown;
}

export class Refused extends Error {
  /**
   * @param {string} words
   * @param {number} status 0 if no answer came, or only a proxy's
   */
  constructor(words, status) {
    super(words);
    this.status = status;
  }
}

/**
 * Whether the server did not answer, so that what was asked may or may not have been done.
 * @param {unknown} error
 */
export const isCut = (error) => error instanceof Refused && error.status === 0;

/** @param {unknown} error */
export const isOutdated = (error) => error instanceof Refused && error.status === 412;

/**
 * Whether the same request may well work in a moment.
 * @param {unknown} error
 */
export const isPassing = (error) =>
  error instanceof Refused && [0, 429, 503].includes(error.status);

/**
 * Gives the text of the answer, or throws the server's own words.
 * @param {string} path
 * @param {RequestInit} [how]
 */
export async function request(path, how) {
  let [response, text] = await attempt(path, how);
  // Told to slow down, and nothing was done: a short wait is better than a complaint.
  for (let tries = 0; response.status === 429 && tries < RETRIES; tries++) {
    const seconds = Number(response.headers.get("Retry-After") ?? Number.POSITIVE_INFINITY);
    if (seconds > LONGEST_WAIT) break;
    await new Promise((wake) => setTimeout(wake, seconds * 1000));
    [response, text] = await attempt(path, how);
  }
  if (response.ok) return text;
  // Our own refusals are plain text. Any other is a proxy's, and no words for the reader.
  const { status, headers } = response;
  const isOurs = headers.get("Content-Type")?.startsWith("text/plain") && text.trim();
  if (isOurs && ![502, 504].includes(status)) throw new Refused(text.trim(), status);
  if (status >= 500) throw new Refused(UNREACHABLE, 0);
  throw new Refused(`The request was refused (error ${status}).`, status);
}

/** Answers wait while a control is pressed: were it drawn again or moved, its click would be lost. */
let pressing = Promise.resolve();

/** @param {MouseEvent} event */
function press({ target }) {
  if (!(target instanceof Element && target.closest("a, button, input, summary, .tick"))) return;
  pressing = new Promise((release) => {
    addEventListener("mouseup", () => setTimeout(release), { capture: true, once: true });
    setTimeout(release, LONGEST_PRESS); // a menu or a drag may take the release
  });
}
addEventListener("mousedown", press, { capture: true });

/** @type {(path: string, how?: RequestInit) => Promise<[Response, string]>} */
async function attempt(path, how) {
  try {
    const response = await fetch(path, { signal: AbortSignal.timeout(PATIENCE), ...how });
    return [response, await response.text()];
  } catch {
    throw new Refused(UNREACHABLE, 0);
  } finally {
    await pressing;
  }
}

/**
 * The same, in JSON both ways.
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body, method = body === undefined ? "GET" : "POST", from = stage) {
  const whose = { "Legends-Player": PLAYER, "Legends-Stage": from };
  const headers = { "Content-Type": "application/json", ...whose };
  const text = await request(path, { method, headers, body: JSON.stringify(body) });
  try {
    return JSON.parse(text);
  } catch {
    throw new Refused(UNREACHABLE, 0); // such as a hotel's sign-in page
  }
}

/** @type {Set<() => unknown>} */
const awaiting = new Set();

/**
 * Calls it once, when the server is next found to answer.
 * @param {() => unknown} react
 */
export function whenBack(react) {
  if (!awaiting.size) setTimeout(probe, PROBE_PAUSE);
  awaiting.add(react);
}

async function probe() {
  try {
    await request(import.meta.url, { method: "HEAD", cache: "no-store" });
  } catch {
    setTimeout(probe, PROBE_PAUSE);
    return;
  }
  for (const react of awaiting) setTimeout(react);
  awaiting.clear();
}

/**
 * For work that brings something up to date. Calls that come while it runs become one more run,
 * which they all wait for. After a passing failure, it runs again by itself.
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  /** @type {Promise<void>} */
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let waiting = null;
  // Each caller gets a promise of its own, so a failure that none handles is still reported.
  const run = async () => {
    waiting ??= running.then(() => {
      waiting = null;
      return work();
    });
    running = waiting.catch((error) => {
      if (isPassing(error)) whenBack(run);
    });
    await waiting;
  };
  return run;
}

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));
