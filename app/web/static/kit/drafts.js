// Keeps what was typed in a form on this device until the server has accepted it.
// A draft belongs to what it was begun from. When that has changed, its user chooses.
import { differences, drawnValuesOf, fieldsOf, fill, inWords, valuesOf } from "./fields.js";
import { onDevice } from "./storage.js";

const KEEP_MS = 12 * 60 * 60 * 1000;
const PREFIX = "draft:";
const HELD = "hx-morph-skip";

/** By form: what it showed before it was touched, and the parts of its draft not on the page. */
const states = new WeakMap();
let restoring = false;

const keyOf = (form) => PREFIX + form.getAttribute("id");
/** Fields such as `axis.battalion` and `axis.take` stand or fall together, apart from the name. */
const partOf = (name) => (name.includes(".") ? name.split(".")[0] : "");
const inPart = (values, part) => Object.fromEntries(Object.entries(values).filter(([name]) => partOf(name) === part));
const isEmpty = (values) => Object.keys(values).length === 0;

/** Live updates leave a form alone once it has been touched. */
export const hold = (form) => form.setAttribute(HELD, "");
export const release = (form) => form.removeAttribute(HELD);

export function unfold(element) {
  for (let outer = element; outer; outer = outer.parentElement) {
    if (outer.matches("details")) outer.open = true;
  }
}

function stateOf(form) {
  if (!states.has(form)) {
    const hidden = [...form.querySelectorAll("input[type=hidden]:not([name^=_], [name*='.'])")];
    const facts = hidden.map(({ name, value }) => [name, value]);
    states.set(form, { drawn: drawnValuesOf(form), facts, undecided: {}, unplaced: {} });
  }
  return states.get(form);
}

/** A digest, so that a judge's laptop does not store the contact details on each page that he edits. */
function origin({ drawn, facts }, part) {
  const text = JSON.stringify([facts, inPart(drawn, part)]);
  return [...text].reduce((hash, letter) => Math.imul(hash ^ letter.codePointAt(0), 16777619), 2166136261);
}

function write(key, draft) {
  if (isEmpty(draft.parts)) onDevice.forget(key);
  else onDevice.write(key, draft);
}

function forgetWhere(unwanted) {
  for (const key of onDevice.keys(PREFIX)) if (unwanted(onDevice.read(key))) onDevice.forget(key);
}

/** For signing out: the drafts of every page whose address begins so. */
export const forgetUnder = (prefix) => forgetWhere((draft) => draft?.page.startsWith(prefix));

/** Only what was typed after the form was sent is still a draft. */
export function forgetSent(id, fields) {
  const draft = id && onDevice.read(PREFIX + id);
  if (!draft?.parts) return;
  const form = document.getElementById(id);
  const undecided = (form && states.get(form)?.undecided) ?? {};
  const sent = (name) => fields.filter(([each]) => each === name).map(([, value]) => value);
  for (const [part, { values }] of Object.entries(draft.parts)) {
    const asSent = Object.fromEntries(Object.keys(values).map((name) => [name, sent(name)]));
    if (part in undecided || isEmpty(differences(asSent, values))) delete draft.parts[part];
  }
  write(PREFIX + id, draft);
}

function save(form) {
  const state = stateOf(form);
  const changed = { ...differences(state.drawn, valuesOf(form)), ...state.unplaced };
  const parts = { ...state.undecided };
  for (const part of new Set(Object.keys(changed).map(partOf))) {
    // An upgrade means nothing without its battalion, which may be another by the time he returns.
    const whole = fieldsOf(form).some((field) => partOf(field.name) === part && field.closest("[data-whole]"));
    parts[part] = { origin: origin(state, part), values: inPart(whole ? { ...valuesOf(form), ...changed } : changed, part) };
    delete state.undecided[part];
  }
  write(keyOf(form), { at: Date.now(), page: document.body.dataset.page, parts });
}

/** One choice can bring up other fields, so what has no place yet waits for the next redraw. */
function restore(form, values) {
  restoring = true;
  stateOf(form).unplaced = fill(form, values);
  restoring = false;
}

function addNote(form, id) {
  const note = document.getElementById(id).content.firstElementChild.cloneNode(true);
  hold(form);
  form.prepend(note);
  unfold(form);
  return note;
}

function announce(form) {
  addNote(form, "draft-note").querySelector("button").addEventListener("click", () => {
    onDevice.forget(keyOf(form));
    form.reset();
    location.reload();
  });
}

function ask(form, values) {
  const state = stateOf(form);
  const note = addNote(form, "draft-choice");
  const [sample] = note.querySelector("tbody").rows;
  for (const [name, typed] of Object.entries(values)) {
    const [yours, now] = [typed, state.drawn[name] ?? []].map((each) => inWords(form, name, each));
    if (!yours) continue;
    const row = sample.parentElement.appendChild(sample.cloneNode(true));
    [yours.label, now.value, yours.value].forEach((text, cell) => (row.cells[cell].textContent = text));
  }
  sample.remove();
  // A reload keeps the place on the page, which may be far below the question.
  note.scrollIntoView({ block: "nearest" });
  for (const button of note.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      state.undecided = {};
      if (button.value === "typed") restore(form, { ...state.unplaced, ...values });
      note.remove();
      save(form);
    });
  }
}

function takeUp(form, { parts }) {
  const state = stateOf(form);
  const [fresh, outdated] = [{}, {}];
  for (const [part, kept] of Object.entries(parts)) {
    const values = differences(state.drawn, kept.values);
    if (isEmpty(values)) continue;
    const current = kept.origin === origin(state, part);
    Object.assign(current ? fresh : outdated, values);
    if (!current) state.undecided[part] = kept;
  }
  // A quick hand may have begun before the page had loaded.
  for (const name of Object.keys(differences(state.drawn, valuesOf(form)))) {
    if (state.touched) delete fresh[name];
  }
  if (!isEmpty(fresh)) {
    restore(form, fresh);
    announce(form);
  }
  if (!isEmpty(outdated)) ask(form, outdated);
  if (isEmpty(fresh) && isEmpty(outdated) && !state.touched) onDevice.forget(keyOf(form));
}

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.getAttribute("method") !== "post") return;
  hold(form);
  if (restoring || !form.hasAttribute("data-draft")) return;
  Object.assign(stateOf(form), { unplaced: {}, touched: true });
  save(form);
});

document.addEventListener("htmx:after:swap", () => {
  for (const form of document.forms) {
    if (states.has(form) && !isEmpty(states.get(form).unplaced)) restore(form, states.get(form).unplaced);
  }
});

forgetWhere((draft) => !draft?.parts || Date.now() - draft.at > KEEP_MS);
const found = [...document.querySelectorAll("form[data-draft]:not([data-refused])")].map((form) => [form, onDevice.read(keyOf(form))]);

// After "load", htmx and the page's own script are listening for the restored values.
addEventListener("load", () =>
  setTimeout(() => {
    // An action left waiting by the last page may have been saved meanwhile.
    for (const [form, draft] of found) if (draft && onDevice.read(keyOf(form))) takeUp(form, draft);
  }),
);
