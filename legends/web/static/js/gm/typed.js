/** What the GM has typed and not yet sent. It outlasts the tab, and any part being drawn again. */

import { button, h } from "../dom.js";
import { keepUnder, kept, newKey, setStored, stored } from "../storage.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
/** @typedef {{value: string, tab: string, isSent?: boolean}} Entry */

const FIELDS =
  "main form :is(input:not([type=hidden], [type=password], [type=file]), textarea, select)";

const TAB = stored("tab") ?? newKey();
setStored("tab", TAB);

/** @type {(field: Field) => Entry | undefined} */
const entryOf = (field) => kept("typed")?.[keyOf(field)];
/** @type {(field: Field, entry?: Entry) => void} */
const note = (field, entry) => keepUnder("typed", keyOf(field), entry);

/** @type {(within: ParentNode) => Field[]} */
const fields = (within) =>
  [...within.querySelectorAll(FIELDS)].map((each) => /** @type {Field} */ (each));

/** A field with `data-for` holds good only for that, such as one turn. */
const keyOf = (/** @type {Field} */ field) =>
  [field.form?.getAttribute("id"), field.name, field.dataset.for].join(" ");

/** @param {Field} field */
const valueIn = (field) =>
  "checked" in field && field.type === "checkbox" ? String(field.checked) : field.value;

/** Puts it back in every field. A field's `data-spent` is what has since served its purpose. */
export function restore() {
  for (const field of fields(document)) {
    const entry = entryOf(field);
    if (entry?.isSent && entry.value.trim() === field.dataset.spent) note(field);
    else if (entry && entry.value !== valueIn(field)) {
      if ("checked" in field && field.type === "checkbox") field.checked = entry.value === "true";
      else field.value = entry.value;
      // A list that has lost the choice would send none, which may mean "every player".
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0)
        field.add(new Option("Your choice has left the list", entry.value, false, true));
      field.closest("details")?.setAttribute("open", "");
    }
  }
  for (const form of document.forms) markUnsent(form);
}

/** What was typed in another tab, perhaps weeks ago, must not pass for what is stored. */
function markUnsent(/** @type {HTMLFormElement} */ form) {
  const isOld = fields(form).some((each) => (entryOf(each)?.tab ?? TAB) !== TAB);
  const clear = () => {
    for (const field of fields(form)) note(field);
    form.reset();
    restore();
  };
  const mark = form.querySelector(".unsent");
  if (!isOld) mark?.remove();
  else if (!mark) {
    const words = "This holds what you typed earlier. ";
    form.append(
      h("p", { class: "unsent quiet" }, words, button("Clear it", clear, { class: "link" })),
    );
  }
}

/**
 * Puts a part in the old one's place, with the caret where it was.
 * @type {(old: Element, part: Element) => string[]} the texts whose boxes have gone
 */
export function replacePart(old, part) {
  const [before, focused] = [fields(old), document.activeElement];
  const hadFocus = old.contains(focused);
  const titleOf = (/** @type {Element} */ each) => each.querySelector("summary")?.textContent;
  const opened = [...old.querySelectorAll("details[open]")].map(titleOf);
  old.replaceWith(part);
  for (const each of part.querySelectorAll("details")) each.open ||= opened.includes(titleOf(each));
  restore();
  const twins = new Map(fields(part).map((each) => [keyOf(each), each]));
  const busy = before.find((each) => each === focused);
  const twin = busy && twins.get(keyOf(busy));
  if (twin && valueIn(twin) === valueIn(busy) && twin.type !== "select-one") twin.replaceWith(busy);
  const next = busy?.isConnected ? busy : (twin ?? part);
  if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
  const gone = before.filter((each) => each.type === "textarea" && !twins.has(keyOf(each)));
  return gone.map((each) => entryOf(each)?.value ?? "").filter(Boolean);
}

/**
 * Call it as a form is sent. It gives what to call once the server has taken the form.
 * A field with `data-spent` is kept until the page says that it is spent.
 * @param {HTMLFormElement} form
 */
export function sending(form) {
  const sent = new Map(fields(form).map((each) => [keyOf(each), entryOf(each)?.value]));
  return () => {
    for (const field of fields(document)) {
      const entry = entryOf(field);
      if (!entry || entry.value !== sent.get(keyOf(field))) continue;
      note(field, "spent" in field.dataset ? { ...entry, tab: TAB, isSent: true } : undefined);
    }
    document.forms.namedItem(form.getAttribute("id") ?? "")?.reset();
    restore();
  };
}

addEventListener("input", ({ target }) => {
  const field = fields(document).find((each) => each === target);
  if (field) note(field, { value: valueIn(field), tab: TAB });
});
