// Sends every posted form through the outbox, and shows what came of it.
import { forgetSent, forgetUnder, hold, release, unfold } from "./drafts.js";
import { differences, entriesOf, fill, subjectOf, valuesOf } from "./fields.js";
import { refresh } from "./live.js";
import { dismiss, newKey, outbox, retryNow, send, setAside, start } from "./outbox.js";
import { hasTray, showSaved, startTray } from "./tray.js";

const SECRET = "input[type=password], input[type=file], [data-secret]";
const TYPED_IN = "input[type=text], input[type=number]";
const DOWNLOAD_MS = 8000;

const words = (element) => element?.textContent.trim().replace(/\s+/g, " ");

function actionOf(form, submitter) {
  const fields = entriesOf(form);
  if (submitter?.name) fields.push([submitter.name, submitter.value]);
  const doing = form.dataset.label ?? words(submitter ?? form.querySelector("button")) ?? document.title;
  return {
    url: submitter?.getAttribute("formaction") ?? form.getAttribute("action"),
    fields,
    form: form.getAttribute("id"),
    label: [doing, words(form.closest("tr")?.querySelector("th"))].filter(Boolean).join(": "),
    upload: form.getAttribute("enctype") === "multipart/form-data",
    secret: Boolean(form.querySelector(SECRET)),
    forgets: submitter?.dataset.forgets,
  };
}

function withNewKey(action) {
  return { ...action, fields: action.fields.map(([name, value]) => [name, name === "_key" ? newKey() : value]) };
}

async function whileBusy(form, pending) {
  if (form) hold(form);
  form?.setAttribute("aria-busy", "true");
  const outcome = await pending;
  form?.removeAttribute("aria-busy");
  return outcome;
}

/**
 * For a page that shows the outcome itself. The form takes no second tap until it is known.
 * `data.page` of a refusal is the form's page, drawn with the message and the typing.
 */
export function sendForm(form, submitter) {
  return whileBusy(form, send(withNewKey(actionOf(form, submitter))));
}

export function pageOf({ data }) {
  if (!data?.page) return null;
  const page = new DOMParser().parseFromString(data.page, "text/html");
  // The token changes when its reader signs in again in another tab.
  const token = page.querySelector("meta[name=csrf-token]");
  if (token) document.querySelector("meta[name=csrf-token]").content = token.content;
  return data.own_page ? page : null;
}

export function pointAtRefusal() {
  const blamed = document.querySelector("[aria-invalid=true]");
  unfold(blamed ?? document.querySelector("form[data-refused][data-draft]"));
  (blamed ?? document.querySelector("[data-refusal]"))?.focus();
}

function afterSaving(action) {
  forgetSent(action.form, action.fields);
  if (!action.forgets) return;
  forgetUnder(action.forgets);
  outbox.setAside.filter(({ page }) => page.startsWith(action.forgets)).forEach(dismiss);
}

function go(address) {
  const next = new URL(address, location);
  const onlyScrolls = next.hash && next.pathname + next.search === location.pathname + location.search;
  location.assign(next);
  if (onlyScrolls) location.reload();
}

async function showPage(page, form, typedSince) {
  if (form) release(form);
  const target = document.querySelector("main");
  await htmx.swap({ target, text: page.querySelector("main").outerHTML, swap: "outerMorph", sourceElement: target });
  document.title = page.title;
  if (form?.isConnected) {
    // A morph leaves what was typed in a field, and only the file chosen should be left.
    if (!form.querySelector("input[type=file]")) form.reset();
    fill(form, typedSince);
  }
  scrollTo(0, 0);
  pointAtRefusal();
  document.dispatchEvent(new CustomEvent("live:updated"));
}

/** The usual form: on to the next page, or this one again with the refusal. */
async function leave(action, pending) {
  const form = document.getElementById(action.form);
  const sent = form && valuesOf(form);
  const outcome = await whileBusy(form, pending);
  if (outcome.dropped) return;
  if (outcome.saved) afterSaving(action);
  const page = pageOf(outcome);
  const since = form ? differences(sent, valuesOf(form)) : {};
  if (page) return showPage(page, form, since);
  if (!outcome.saved) setAside(action, outcome.message);
  else if (Object.keys(since).some((name) => name in sent)) setAside({ label: "What you changed after sending.", page: action.page, at: Date.now() }, "The form was saved as you first sent it.");
  // Whatever else still waits is taken over by the next page.
  if (!outcome.data?.next || outbox.waiting.some(({ leaves }) => leaves)) return;
  form?.setAttribute("aria-busy", "true");
  go(outcome.data.next);
}

/** A form that is filled in again and again, or one whose page has gone. */
async function stay(action, pending) {
  const outcome = await pending;
  if (outcome.dropped) return;
  pageOf(outcome);
  if (!outcome.saved) return setAside(action, outcome.message, outcome.data?.next);
  if (action.quiet) return;
  afterSaving(action);
  const here = action.page === document.body.dataset.page;
  const place = here && document.getElementById("saved");
  if (place) place.innerHTML = outcome.data.notice ?? "";
  else showSaved(action, outcome.data?.notice);
  if (!outbox.waiting.length) refresh();
}

/** The form is empty again before the next key is pressed. */
function sendAndClear(form, submitter) {
  const action = withNewKey(actionOf(form, submitter));
  const boxes = [...form.querySelectorAll(TYPED_IN)];
  if (!boxes.length) return stay(action, whileBusy(form, send(action)).finally(() => release(form)));
  action.typed = valuesOf(form);
  action.subject = subjectOf(form);
  action.label += `: ${boxes.map(({ value }) => value.trim()).filter(Boolean).join(", ")}`;
  stay(action, send(action));
  for (const box of boxes) box.value = "";
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
  boxes[0].focus();
}

/** A slip that was refused in one round must not go back into the form of the next. */
function wayBack({ form: id, typed, subject }) {
  const form = document.getElementById(id);
  if (!typed || !form || subjectOf(form) !== subject) return null;
  return () => {
    const boxes = [...form.querySelectorAll(TYPED_IN)];
    boxes[0]?.focus();
    if (boxes.some(({ value }) => value) || subjectOf(form) !== subject) return false;
    fill(form, typed);
    return true;
  };
}

function submit(event) {
  const { target: form, submitter } = event;
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  if (event.defaultPrevented || method !== "post") return;
  if (form.hasAttribute("aria-busy")) {
    event.preventDefault();
    return retryNow();
  }
  if (form.hasAttribute("target")) {
    // Its answer is a file, which opens in a tab of its own.
    form.setAttribute("aria-busy", "true");
    return setTimeout(() => form.removeAttribute("aria-busy"), DOWNLOAD_MS);
  }
  event.preventDefault();
  if (form.hasAttribute("data-stays") || submitter?.hasAttribute("data-stays")) return sendAndClear(form, submitter);
  const action = { ...actionOf(form, submitter), leaves: true };
  leave(action, send(action));
}

function adopt(action, sendOn) {
  action.leaves &&= action.page === document.body.dataset.page;
  (action.leaves ? leave : stay)(action, sendOn());
}

// The projector and an embedded table have no tray, and leave a laptop's actions to its other tabs.
if (hasTray) {
  startTray(wayBack);
  start(adopt);
  // On window, so that the page's own script has had its say first.
  addEventListener("submit", submit);
  addEventListener("pageshow", ({ persisted }) => {
    for (const form of persisted ? document.forms : []) form.removeAttribute("aria-busy");
  });
}
