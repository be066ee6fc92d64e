/** A player's messages, the newest first, and the form to write one. */

import { button, fill, h } from "../dom.js";
import { ask } from "../server.js";
import { set, store, watch } from "../store.js";
import { writingForm } from "./writing.js";

/** @typedef {{writer: number, name: string, to: string, date: string, text: string}} Message */
/**
 * @typedef {object} Post
 * @property {Message[]} messages
 * @property {number} read how many of those that came have been shown before
 * @property {number[]} muted
 * @property {boolean} open
 * @property {Record<string, number>} lengths
 * @property {import("./writing.js").Unsent} unsent
 * @property {number} holder
 */

/** @type {(() => Promise<void>) | null} brings the screen up to date, if it is open */
let refresh = null;

/** Marks the tab while a message is unread, and asks again whenever the page looks for news. */
export function startUnread() {
  const look = async () => {
    await refresh?.();
    if (store.use === "play") set({ unread: (await ask("unread")) ? ["messages"] : [] });
  };
  // The same failure meets the page's own look for news, which tells of it.
  const quietly = () => look().catch(() => {});
  watch(["state"], quietly);
  quietly();
}

/** @param {HTMLElement} page */
export async function drawMessages(page) {
  /** @type {Post} */
  let post = await ask("messages");
  const [me, mayWrite] = [store.game.player, store.use === "play"];
  const letters = h("div", { class: "stack", tabindex: -1 });
  const wasRead = post.read;
  const known = new Map(store.game.players.map(([number, name]) => [String(number), name]));
  for (const each of post.messages) if (each.writer) known.set(String(each.writer), each.name);
  known.delete(String(me));
  const readers = [...(post.open ? [...known, ["allies", "Your allies"]] : []), ["gm", "The GM"]];
  const ticks = readers.map(([value]) => h("input", { type: "checkbox", value }));
  const others = h("input", { placeholder: "as in 4 7", inputmode: "numeric", maxlength: 200 });

  /** @param {string} to */
  const named = (to) =>
    to === `player ${me}` ? "you" : (known.get(to.replace("player ", "")) ?? to);

  /** @param {number} writer */
  function reply(writer) {
    address(String(writer || "gm"));
    page.querySelector("form")?.dispatchEvent(new Event("input"));
    page.querySelector("textarea")?.focus();
  }

  /** @param {string} heading */
  function address(heading) {
    const words = heading.split(" ");
    for (const tick of ticks) tick.checked = words.includes(tick.value);
    others.value = words.filter((word) => !ticks.some((tick) => tick.value === word)).join(" ");
  }

  const received = () => post.messages.filter((each) => each.writer !== me);

  /** @type {(message: Message, index: number) => HTMLElement} */
  function letter(message, index) {
    const { writer, name, to, date, text: words } = message;
    const isNew = mayWrite && received().indexOf(message) >= wasRead;
    const mark = isNew && h("b", { class: "new" }, "New");
    const muted = post.muted.includes(writer);
    const mute = () => ask("mute", { player: writer, muted: !muted }).then(reload);
    const link = (/** @type {string} */ what) => ({ class: "link", "data-key": what + index });
    const tools = [
      button("Reply", () => reply(writer), link("reply")),
      writer > 0 && button(muted ? "Unmute" : "Mute", mute, link("mute")),
    ];
    const from = h("p", {}, mark, h("b", {}, writer === me ? "You" : name), ` to ${named(to)}`);
    return h(
      "article",
      { class: `panel stack close letter ${writer === me ? "mine" : ""}` },
      h("header", { class: "spread wrap" }, from, h("span", { class: "quiet minor" }, date)),
      h("p", { class: "written" }, words),
      mayWrite && writer !== me && h("div", { class: "row" }, tools),
    );
  }

  async function draw() {
    const none = h("p", { class: "quiet" }, "No messages have come or gone yet.");
    fill(letters, post.messages.length ? post.messages.map(letter).reverse() : none);
    if (!mayWrite || received().length === post.read) return;
    await ask("read", received().length, "PUT");
    set({ unread: [] });
  }

  async function reload() {
    const [old, fresh] = [post, await ask("messages")];
    post = fresh;
    if (shown(old) !== shown(fresh)) await draw();
  }

  const boxes = readers.map(([, name], n) => h("label", { class: "tick" }, ticks[n], name));
  const chosen = () => ticks.filter((tick) => tick.checked).map((tick) => tick.value);
  /** @type {import("./writing.js").Form} */
  const form = {
    name: "message",
    title: "Your message",
    verb: "Send the message",
    fields: [
      h("fieldset", { class: "row readers" }, h("legend", {}, "To"), boxes),
      post.open && h("label", {}, "Other players, by number", others),
    ],
    read: () => ({ heading: [...chosen(), others.value].join(" ").trim(), unsigned: false }),
    write: ({ heading }) => address(heading),
    most: () => post.lengths.message,
    async send(unsent) {
      if (!unsent.heading) throw new Error("Tick whom the message is for.");
      const { words, ...fresh } = await ask("messages", unsent);
      post = fresh;
      draw();
      return words;
    },
  };
  const writing =
    mayWrite &&
    h("section", { class: "panel stack" }, h("h3", {}, "Write"), writingForm(form, post));
  fill(page, h("h2", {}, "Messages"), h("div", { class: "post" }, letters, writing));
  refresh = async () => (page.isConnected ? reload() : undefined);
  draw();
  // On a phone the form comes first, and would hide what has just been marked as read.
  letters.querySelector(".letter:has(.new)")?.scrollIntoView({ block: "nearest" });
}

/** @param {Post} post */
const shown = ({ messages, muted }) => JSON.stringify([messages, muted]);
