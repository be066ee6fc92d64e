/** What the browser keeps of a page: through a reload, or even after its tab is closed. */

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

/** A page whose work outlasts its tab says in `data-whose` whose it is. Tabs share that work. */
const WHOSE = document.querySelector("[data-whose]")?.getAttribute("data-whose");

/** @type {(name: string) => any} null if nothing is kept */
export function kept(name) {
  try {
    return stored(name) ?? JSON.parse(localStorage.getItem(`${WHOSE} ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function keep(name, value) {
  if (!WHOSE) return setStored(name, value);
  try {
    if (value === null) localStorage.removeItem(`${WHOSE} ${name}`);
    else localStorage.setItem(`${WHOSE} ${name}`, JSON.stringify(value));
    setStored(name, null);
  } catch {
    setStored(name, value);
  }
}

/** @type {(name: string, key: string, value: unknown) => void} undefined takes that key out */
export function keepUnder(name, key, value) {
  const all = { ...kept(name), [key]: value };
  keep(name, Object.values(all).some((each) => each !== undefined) ? all : null);
}

/** On signing out. A club's path holds those of its games, whose kept work goes too. */
export function clearStored() {
  for (const key of Object.keys(sessionStorage))
    if (key.startsWith(SITE)) sessionStorage.removeItem(key);
  for (const key of Object.keys(localStorage))
    if (key.startsWith(SITE.trimEnd())) localStorage.removeItem(key);
}

/** Tells one window, or one sending of a form, from another. `randomUUID` would need TLS. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
