/** A player's messages, the newest first, and the form to write one. */

import { button, fill, h } from "../dom.js";
import { ask } from "../server.js";
import { store } from "../store.js";
import { prose, writingForm } from "./writing.js";

/** @typedef {{writer: number, name: string, to: string, date: string, text: string}} Message */
/** @typedef {{messages: Message[], muted: number[], open: boolean, lengths: Record<string, number>}} Post */

const FRESH_MS = 20_000;

/** @param {HTMLElement} page */
export async function drawMessages(page) {
  /** @type {Post} */
  let post = await ask("messages");
  const [me, mayWrite] = [store.game.player, store.use === "play"];
  const letters = h("div", { class: "stack", tabindex: -1 });
  const text = prose("Your message", () => post.lengths.message);
  const known = new Map(store.game.players.map(([number, name]) => [String(number), name]));
  for (const each of post.messages) if (each.writer) known.set(String(each.writer), each.name);
  known.delete(String(me));
  const readers = [...(post.open ? [...known, ["allies", "Your allies"]] : []), ["gm", "The GM"]];
  const ticks = readers.map(([value]) => h("input", { type: "checkbox", value }));
  const others = h("input", { placeholder: "as in 4 7", inputmode: "numeric" });

  /** @param {string} to */
  const named = (to) =>
    to === `player ${me}` ? "you" : (known.get(to.replace("player ", "")) ?? to);

  /** @param {number} writer */
  function reply(writer) {
    for (const tick of ticks) tick.checked = tick.value === String(writer || "gm");
    others.value = ticks.some((tick) => tick.checked) ? "" : String(writer);
    text.box.focus();
  }

  /** @type {(message: Message, index: number) => HTMLElement} */
  function letter({ writer, name, to, date, text: words }, index) {
    const muted = post.muted.includes(writer);
    const mute = () => ask("mute", { player: writer, muted: !muted }).then(reload);
    const link = (/** @type {string} */ what) => ({ class: "link", "data-key": what + index });
    const tools = [
      button("Reply", () => reply(writer), link("reply")),
      writer > 0 && button(muted ? "Unmute" : "Mute", mute, link("mute")),
    ];
    const from = h("p", {}, h("b", {}, writer === me ? "You" : name), ` to ${named(to)}`);
    return h(
      "article",
      { class: `panel stack close letter ${writer === me ? "mine" : ""}` },
      h("header", { class: "spread wrap" }, from, h("span", { class: "quiet minor" }, date)),
      h("p", { class: "written" }, words),
      mayWrite && writer !== me && h("div", { class: "row" }, tools),
    );
  }

  function draw() {
    const none = h("p", { class: "quiet" }, "No messages have come or gone yet.");
    fill(letters, post.messages.length ? post.messages.map(letter).reverse() : none);
  }

  async function reload() {
    const [old, fresh] = [post, await ask("messages")];
    post = fresh;
    if (JSON.stringify(old) !== JSON.stringify(fresh)) draw();
  }

  async function send() {
    const chosen = ticks.filter((tick) => tick.checked).map((tick) => tick.value);
    const to = [...chosen, others.value].join(" ").trim();
    if (!to) throw new Error("Tick whom the message is for.");
    const words = await ask("messages", { to, text: text.box.value });
    await reload().catch(() => {}); // it has gone, whatever becomes of the list
    return words;
  }

  const boxes = readers.map(([, name], n) => h("label", { class: "tick" }, ticks[n], name));
  const to = h("fieldset", { class: "row readers" }, h("legend", {}, "To"), boxes);
  const more = post.open && h("label", {}, "Other players, by number", others);
  const form = writingForm(text, "Send the message", send, to, more);
  const writing = mayWrite && h("section", { class: "panel stack" }, h("h3", {}, "Write"), form);
  draw();
  fill(page, h("h2", {}, "Messages"), h("div", { class: "post" }, letters, writing));
  const timer = setInterval(
    () => (page.isConnected ? reload().catch(() => {}) : clearInterval(timer)),
    FRESH_MS,
  );
}
