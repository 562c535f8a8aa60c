// Plays a tracker without leaving the page, and shows the other player's moves.
// Without this script every form and link still works, by loading the page again.
import { release, unfold } from "./kit/drafts.js";
import { entriesOf } from "./kit/fields.js";
import { refresh, showing, updateWith } from "./kit/live.js";
import { newKey, outbox, retryNow, setAside } from "./kit/outbox.js";
import { fetchSoon } from "./kit/patience.js";
import { onLookingAway } from "./kit/secrets.js";
import { pageOf, sendForm } from "./kit/sending.js";
import { controlsInView, guardReplaced } from "./kit/steady.js";
import { followUntouched, forgetNote, leaveTyping, restoreTyping, resumeTyping, storeTyping, typingIn } from "./tracker-typing.js";

const PATIENCE_MS = 10000;

const tracker = () => document.getElementById("tracker");
const revisionOf = (game) => Number(game.dataset.revision);
const here = () => location.pathname + location.search;
const sender = newKey();
/** What each form has on its way, until the page shows the outcome. */
const onItsWay = new Map();
let queue = Promise.resolve();

/** Pages are fetched and shown one at a time, so that an older one never replaces a newer. */
function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

async function fetched(address) {
  const response = await fetchSoon(address, { headers: { "X-Live": "1" } }, PATIENCE_MS);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("tracker");
  if (!fresh) throw new Error("The answer is not this page.");
  return fresh;
}

/** The revision is filled in by a tap. Until then it would make every button seem a new one. */
function clearRevisions(scope) {
  for (const field of scope.querySelectorAll("[name=revision]")) field.value = "";
}

const unsentTyping = () => [...tracker().querySelectorAll("form")].filter((form) => !onItsWay.has(form)).map(typingIn);

async function show(fresh, { quietly = false } = {}) {
  const target = tracker();
  const before = { urgent: target.querySelector("[data-urgent]"), centre: mapCentre() };
  const typed = unsentTyping();
  clearRevisions(fresh);
  followUntouched(fresh);
  await htmx.swap({ target, text: fresh.outerHTML, swap: "outerMorph", sourceElement: target });
  leaveTyping(typed, { quietly });
  restoreTyping();
  showing(revisionOf(fresh));
  if (mapCentre() !== before.centre) centreMap();
  if (!before.urgent) tracker().querySelector("[data-urgent]")?.scrollIntoView({ block: "center" });
}

/** A refusal stays in view until its reader does something else. */
async function redraw() {
  const fresh = await fetched(here());
  const refusal = tracker().querySelector("[data-refusal]");
  if (refusal) fresh.querySelector("#dock").prepend(refusal.cloneNode(true));
  await show(fresh);
}

function visit(address, reveal = true) {
  inTurn(async () => {
    const fresh = await fetched(address);
    history.replaceState(null, "", address);
    document.body.dataset.page = here();
    await show(fresh, { quietly: true });
    // On a phone the answers lie below the map.
    if (reveal) document.getElementById("summary")?.scrollIntoView({ block: "nearest" });
  }).catch(refresh); // Which says so if the server is away.
}

const contentsOf = (form) => JSON.stringify(entriesOf(form).filter(([name]) => name[0] !== "_"));

async function showRefusal(outcome, form, tap) {
  const fresh = pageOf(outcome)?.getElementById("tracker");
  const current = fresh && tap.page === here() && revisionOf(fresh) >= revisionOf(tracker());
  // The dock has room for one message, so one with other actions behind it goes to the kit's tray.
  if (!current || outbox.waiting.length || onItsWay.size > 1) {
    setAside({ label: tap.label, page: tap.page, at: Date.now() }, outcome.message);
    return redraw();
  }
  if (contentsOf(form) === tap.contents) release(form);
  await show(fresh);
  const blamed = form.querySelector("[aria-invalid=true]");
  unfold(blamed);
  blamed?.focus();
}

function showSaved(form, tap) {
  // It may have been filled in again while the network was away.
  if (contentsOf(form) === tap.contents) {
    release(form);
    form.reset();
  }
  return redraw();
}

/** Resolves to whether it was saved. */
function act(form, submitter) {
  const earlier = onItsWay.get(form);
  const tap = { contents: contentsOf(form), submitter, page: here(), typing: typingIn(form) };
  // A second tap is dropped. Another action, made meanwhile, waits its turn in the outbox.
  if (earlier?.contents === tap.contents && earlier.submitter === submitter) {
    retryNow();
    return earlier.saved;
  }
  // A form that was held while typing is older than the game shown around it.
  const about = { revision: revisionOf(tracker()), _page: tap.page, _sender: sender };
  for (const [name, value] of Object.entries(about)) form.elements[name].value = value;
  const answer = sendForm(form, submitter);
  clearRevisions(form);
  tap.label = outbox.waiting[outbox.waiting.length - 1].label;
  tap.saved = answer.then(async (outcome) => {
    const showOutcome = () => (outcome.saved ? showSaved(form, tap) : showRefusal(outcome, form, tap));
    if (!outcome.dropped) await inTurn(showOutcome).catch(refresh);
    if (onItsWay.get(form) === tap) onItsWay.delete(form);
    if (!outcome.saved) leaveTyping([tap.typing]);
    return outcome.saved;
  });
  onItsWay.set(form, tap);
  return tap.saved;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!tracker().contains(form)) return;
  event.preventDefault();
  if (form.method === "get") return visit(`?${new URLSearchParams(entriesOf(form))}`);
  tracker().querySelector("[data-refusal]")?.remove();
  forgetNote();
  // Forms that this one would close for good are sent first, if they are filled in.
  const first = [...tracker().querySelectorAll(`form[data-before="${form.getAttribute("id")}"]`)]
    .filter((each) => typingIn(each).words && each.checkValidity())
    .map((each) => act(each, each.querySelector("button")));
  if (!first.length || (await Promise.all(first)).every(Boolean)) act(form, submitter);
});

// Keep the focus in a hex field while the map is tapped, so that the tap can fill it in.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".hexes a") && document.activeElement.matches("[data-hex]")) {
    event.preventDefault();
  }
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-stay]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const field = document.activeElement;
  if (link.closest(".hexes") && field.matches("[data-hex]")) {
    field.value = link.id.replace("hex-", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.scrollIntoView({ block: "nearest" });
    field.blur();
  } else {
    visit(link.getAttribute("href"), Boolean(link.closest(".hexes")));
  }
});

const mapCentre = () => document.getElementById("map")?.dataset.centre;

function centreMap() {
  const map = document.getElementById("map");
  if (!map) return;
  const hex = document.getElementById(`hex-${mapCentre()}`).getBoundingClientRect();
  map.scrollLeft += hex.x + hex.width / 2 - map.getBoundingClientRect().x - map.clientWidth / 2;
}

updateWith(() =>
  inTurn(async () => {
    const before = onItsWay.size ? [] : controlsInView();
    await redraw();
    guardReplaced(before);
    return revisionOf(tracker());
  }),
);

onLookingAway(() => storeTyping(unsentTyping()));
clearRevisions(tracker());
resumeTyping();
centreMap();
