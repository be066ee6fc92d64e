/** The page that a club's link opens. Its token follows the #, and travels only in a body. */

import { byId, fill, h } from "../dom.js";
import { isPassing, oneAtATime, request, wordsOf } from "../server.js";
import { restore } from "./typed.js";

const look = oneAtATime(async () => {
  const body = new URLSearchParams({ token: location.hash.slice(1) });
  try {
    const html = await request(location.pathname, { method: "POST", body });
    const form = new DOMParser().parseFromString(html, "text/html").body;
    byId("offer").replaceChildren(...form.children);
    restore();
  } catch (error) {
    fill(byId("offer"), h("p", { class: "callout alarm", role: "alert" }, wordsOf(error)));
    if (isPassing(error)) throw error;
  }
});

addEventListener("hashchange", look);
look();
