// A tracker's forms come and go as the game moves on. What was typed in one outlives it.
import { differences, drawnValuesOf, fieldsOf, fill, inWords, valuesOf } from "./kit/fields.js";
import { inTab } from "./kit/storage.js";

const KEY = `adjutant:typing:${location.pathname}`;

/** Typing by the id of its form, which has left the page. */
const left = new Map();

const logLines = () => document.querySelectorAll("#log li").length;
const note = () => document.getElementById("left-typing");

export const forgetNote = () => (note().hidden = true);

export function typingIn(form) {
  const posted = form.getAttribute("method") === "post";
  // A refused form is drawn with its typing.
  const drawn = form.hasAttribute("data-refused") ? {} : drawnValuesOf(form);
  const values = posted ? differences(drawn, valuesOf(form)) : {};
  const words = fieldsOf(form)
    .filter(({ name, type, value }) => name in values && value && type !== "checkbox" && type !== "radio")
    .map(({ name }) => inWords(form, name, values[name]))
    .map(({ label, value }) => `${label} “${value}”`);
  return { id: form.getAttribute("id"), values, words: words.join(", "), lines: logLines() };
}

/** A page may hear of several actions at once, and any of them up to the last may have taken its form. */
const untilNow = (typing) => ({ ...typing, lines: Math.max(typing.lines, logLines() - 1) });

/** Keeps the typing of those forms that have gone. */
export function leaveTyping(typed, { quietly = false } = {}) {
  const gone = typed.filter(({ id, values }) => Object.keys(values).length && !document.getElementById(id));
  // What its user only looked away from is his to come back to, however the game goes on.
  for (const typing of gone) left.set(typing.id, quietly ? { ...typing, lines: Infinity } : untilNow(typing));
  if (!quietly) quote(gone);
}

function quote(typed) {
  const words = typed.map((typing) => typing.words).filter(Boolean);
  if (!words.length) return;
  note().querySelector("span").textContent = words.join("; ");
  note().hidden = false;
}

/** The same form later in the game, such as the next turn's roll, is not the one that was typed in. */
export function restoreTyping() {
  for (const [id, { values, lines }] of left) {
    const form = document.getElementById(id);
    if (!form || logLines() > lines) continue;
    left.delete(id);
    fill(form, values);
    forgetNote();
    form.closest("details")?.setAttribute("open", "");
  }
}

/** For a reload, or a phone that drops the page while its user looks up a rule. */
export function storeTyping(typed) {
  inTab.write(KEY, typed.filter(({ values }) => Object.keys(values).length));
}

export function resumeTyping() {
  const typed = inTab.read(KEY) ?? [];
  inTab.forget(KEY);
  for (const typing of typed) left.set(typing.id, document.getElementById(typing.id) ? typing : untilNow(typing));
  restoreTyping();
  quote(typed.filter(({ lines }) => lines < logLines()));
}

/** A form being typed in is not redrawn, but its other fields must not put back older values. */
export function followUntouched(fresh) {
  for (const form of document.querySelectorAll("#tracker form[hx-morph-skip]:not([data-refused])")) {
    const twin = fresh.ownerDocument.getElementById(form.getAttribute("id"));
    if (!twin || twin.hasAttribute("data-refused")) continue;
    for (const field of form.querySelectorAll("input[type=text], input[type=number]")) {
      field.defaultValue = twin.elements[field.name]?.defaultValue ?? "";
    }
  }
}
