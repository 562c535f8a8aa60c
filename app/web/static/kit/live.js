// Keeps the page's [data-live] regions current. Its stream says when something that concerns this
// reader has changed; the page is then fetched again and each region is morphed into its new self.
import { arrival } from "./arrival.js";
import { fetchSoon } from "./patience.js";
import { controlsInView, guardReplaced } from "./steady.js";

const RETRY_MS = 2000;
const PAUSE_MS = 100;
// The server pings every 15 seconds, so a longer silence is a connection that died unnoticed.
const SILENCE_MS = 35000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const indicator = document.querySelector("[data-stream]");
let stream = null;
let retry;
let alarm;
let waitsForTime = false;
let fetching = false;
/** Revisions of the whole page, and of what the rest of the room can change, such as a rank. */
const announced = { all: 0, room: 0, marks: 0 };
const drawn = { all: 0, room: 0, marks: 0 };
/** The game whose battle record the page shows. `marks` is that record's revision. */
let battle;
let updateMarks = () => update("all").then(showing);
/** Whether the page is out of date for a reason that no revision shows. */
let outdated = false;
let update = morphRegions;

/** For a page that redraws itself. `redraw` resolves to the revision that it then shows. */
export function updateWith(redraw) {
  update = redraw;
}

/** For a page that has redrawn itself unasked, and need not hear of that revision again. */
export function showing(revision) {
  drawn.all = Math.max(drawn.all, revision);
}

/** For a page that takes up new marks without being fetched again. */
export function onMarks(takeUp) {
  updateMarks = takeUp;
}

export function showingMarks(revision) {
  drawn.marks = revision;
}

/** Whether it is another game's record than before. */
function follow(facts) {
  const another = Boolean(facts.battle) && facts.battle !== battle;
  if (another) [battle, announced.marks, drawn.marks] = [facts.battle, 0, Number(facts.marked)];
  return another;
}

function report(connected) {
  const text = connected ? "Live" : "Reconnecting";
  document.body.classList.toggle("out-of-touch", !connected);
  if (indicator.textContent === text) return;
  indicator.textContent = text;
  indicator.classList.toggle("lost", !connected);
}

/** Some things change with time alone, such as lists closing. Pages do not all ask at once. */
function setAlarm({ changesIn }) {
  clearTimeout(alarm);
  waitsForTime = Boolean(changesIn || document.querySelector("round-clock[running]"));
  const delay = changesIn * 1000 + 200 + 1000 * Math.random();
  if (delay < LONGEST_TIMER_MS) alarm = setTimeout(refresh, delay);
}

async function morphRegions(part) {
  const response = await fetchSoon(indicator.dataset.part ?? document.body.dataset.page, { headers: { "X-Live": part } });
  if (response.status >= 500) throw new Error(response.statusText);
  const page = await response.text();
  const fresh = new DOMParser().parseFromString(page, "text/html");
  const facts = fresh.querySelector("[data-stream]")?.dataset;
  // The page has gone or moved (a round withdrawn, a link reissued): show what is there now.
  if (!response.ok || response.redirected || !facts) {
    if (!indicator.dataset.part) location.reload();
    return 0;
  }
  const before = controlsInView();
  for (const target of document.querySelectorAll("[data-live]:not([data-live] *)")) {
    const text = fresh.getElementById(target.id)?.outerHTML;
    if (text) await htmx.swap({ target, text, swap: "outerMorph", sourceElement: target });
  }
  guardReplaced(before);
  document.title = fresh.title || document.title;
  setAlarm(facts);
  if (follow(facts)) {
    if (part === "all") showing(Number(facts.revision));
    connect();
  }
  document.dispatchEvent(new CustomEvent("live:updated", { detail: { page: part === "all" && page } }));
  return Number(facts.revision);
}

function partWanted() {
  if (outdated || announced.all > drawn.all) return "all";
  if (announced.marks > drawn.marks) return "marks";
  return announced.room > Math.max(drawn.all, drawn.room) ? "room" : null;
}

async function catchUp() {
  if (fetching) return;
  fetching = true;
  for (let part; !document.hidden && (part = partWanted()); ) {
    const [wasOutdated, asked] = [outdated, announced[part]];
    outdated = false;
    try {
      const shown = part === "marks" ? await updateMarks() : await update(part);
      drawn[part] = Math.max(drawn[part], asked, shown ?? 0);
    } catch {
      outdated ||= wasOutdated;
      reconnectSoon(); // It is tried again once the stream is open.
      break;
    }
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  }
  fetching = false;
}

export function refresh() {
  outdated = Boolean(indicator);
  catchUp();
}

function hear({ data }) {
  const { revision, room } = JSON.parse(data);
  announced[room ? "room" : "all"] = revision;
  catchUp();
}

function disconnect() {
  clearTimeout(retry);
  stream?.close();
  stream = null;
}

function connect() {
  disconnect();
  if (document.hidden) return;
  // The stream begins with whatever has concerned this reader since that revision.
  const marks = battle ? `&battle=${battle}&marked=${drawn.marks}` : "";
  const opened = (stream = new EventSource(`${indicator.dataset.stream}?seen=${drawn.all}${marks}`));
  opened.addEventListener("open", catchUp);
  opened.addEventListener("message", hear);
  opened.addEventListener("marks", ({ data }) => {
    announced.marks = Number(data);
    catchUp();
  });
  opened.addEventListener("error", () => {
    const refused = opened.readyState === EventSource.CLOSED;
    reconnectSoon();
    if (refused) refresh(); // Perhaps the event or the link is gone, which the page will say.
  });
  for (const type of ["open", "message", "marks", "ping"]) {
    opened.addEventListener(type, () => {
      report(true);
      reconnectAfter(SILENCE_MS);
    });
  }
  reconnectAfter(SILENCE_MS);
}

function reconnectAfter(delay) {
  clearTimeout(retry);
  retry = setTimeout(connect, delay);
}

// EventSource retries by itself after a network error, but gives up for good after a 502 or 503.
function reconnectSoon() {
  disconnect();
  report(false);
  reconnectAfter(RETRY_MS * (0.5 + Math.random()));
}

function wakeOrSleep() {
  // A phone's timers stop while it sleeps, so what changes with time alone is asked for again.
  outdated ||= waitsForTime;
  connect();
}

if (indicator) {
  showing(Number(indicator.dataset.revision));
  follow(indicator.dataset);
  setAlarm(indicator.dataset);
  document.addEventListener("visibilitychange", wakeOrSleep);
  addEventListener("online", connect);
  addEventListener("offline", reconnectSoon);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  // Back can show a copy from the browser's cache, whose clock stands where it was drawn.
  if (arrival === "back_forward" || "age" in document.body.dataset) outdated = true;
  connect();
}
