/** Talks to the server. Paths are relative to the page. */

const RETRIES = 4;
const LONGEST_WAIT = 5; // seconds
/** Whose page this is, lest another sign in from another tab. */
const PLAYER = document.getElementById("desk")?.dataset.player ?? "";

export class Refused extends Error {
  /**
   * @param {string} words
   * @param {number} status 0 if there was no answer
   */
  constructor(words, status) {
    super(words);
    this.status = status;
  }
}

/**
 * Gives the JSON of the answer, or throws the server's own words.
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body, method = body === undefined ? "GET" : "POST") {
  const headers = { "Content-Type": "application/json", "Legends-Player": PLAYER };
  const attempt = () =>
    fetch(path, { method, headers, body: JSON.stringify(body) }).catch(() => {
      throw new Refused("The server cannot be reached.", 0);
    });
  let response = await attempt();
  // Told to slow down, and nothing was done: a short wait is better than a complaint.
  for (let tries = 0; response.status === 429 && tries < RETRIES; tries++) {
    const seconds = Number(response.headers.get("Retry-After") ?? Number.POSITIVE_INFINITY);
    if (seconds > LONGEST_WAIT) break;
    await new Promise((wake) => setTimeout(wake, seconds * 1000));
    response = await attempt();
  }
  if (!response.ok) throw new Refused((await response.text()).trim(), response.status);
  return response.json();
}

/**
 * Runs one at a time. Calls that come meanwhile become one more run, which they all wait for.
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  /** @type {Promise<void>} */
  let running = Promise.resolve();
  /** @type {Promise<void> | null} */
  let waiting = null;
  return () => {
    waiting ??= running.then(() => {
      waiting = null;
      return work();
    });
    running = waiting.catch(() => {});
    return waiting;
  };
}

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));
