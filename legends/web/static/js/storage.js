/** What a tab keeps through a reload. Each page of each game has keys of its own. */

/** The path that this game is served under. Other games may share the browser's storage. */
const SITE = `${new URL("../..", import.meta.url).pathname} `;

/** @type {Map<string, string | null>} all that there is, in a browser set to store nothing */
const memory = new Map();
const keyOf = (/** @type {string} */ name) => `${SITE}${location.pathname} ${name}`;

/** @type {(name: string) => any} null if nothing is stored */
export function stored(name) {
  try {
    return JSON.parse(memory.get(name) ?? sessionStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function setStored(name, value) {
  memory.set(name, JSON.stringify(value));
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {} // it is still kept until a reload
}

export function clearStored() {
  for (const key of Object.keys(sessionStorage))
    if (key.startsWith(SITE)) sessionStorage.removeItem(key);
}

/** Tells one window, or one sending of a form, from another. `randomUUID` would need TLS. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
