/** The page that a link opens. Its token follows the #, and travels only in a request's body. */

import { byId } from "./dom.js";
import { ask, oneAtATime, wordsOf } from "./server.js";

/** @type {(id: string, words: string | null) => void} */
function show(id, words) {
  byId(id).textContent = words;
  byId(id).hidden = !words;
}

const look = oneAtATime(async () => {
  const [form, token] = [byId("entering"), location.hash.slice(1)];
  form.hidden = true;
  const { onward, who, leaving } = await ask(form.dataset.holder ?? "", { token });
  if (onward) return location.replace(onward);
  const ousting = `This browser is signed in as ${leaving}, who will be signed out. To stay signed in as both, open this link in a private window or another browser.`;
  show("trouble", null);
  show("leaving", leaving && ousting);
  show("enter", `Sign in as ${who}`);
  byId("token").setAttribute("value", token);
  form.hidden = false;
  byId("enter").focus();
});

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  show("trouble", wordsOf(event.reason));
});
addEventListener("hashchange", look);
addEventListener("pageshow", look);
