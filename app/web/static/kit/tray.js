// Says which actions are not saved: those that wait for the server, and those that it refused.
import { dismiss, outbox } from "./outbox.js";

// An answer that comes at once needs no word.
const QUIET_MS = 700;
const MOST_LISTED = 3;

const tray = document.getElementById("outbox");
const rows = new WeakMap();
let box;
let wayBack;
let timer;

export const hasTray = Boolean(tray);

function part(name) {
  return document.getElementById(`outbox-${name}`).content.firstElementChild.cloneNode(true);
}

function rowFor(action, kind) {
  if (rows.has(action)) return rows.get(action);
  const row = part(kind);
  row.classList.toggle("quiet", Boolean(action.quiet));
  row.querySelector("[data-label]").textContent = action.label;
  row.querySelector("[data-dismiss]").addEventListener("click", () => {
    dismiss(action);
    document.querySelector("[autofocus]")?.focus({ preventScroll: true });
  });
  if (kind === "refused") offerWayBack(row, action);
  rows.set(action, row);
  return row;
}

function offerWayBack(row, action) {
  row.querySelector("[data-message]").textContent = action.message;
  const [button, link] = [row.querySelector("[data-edit]"), row.querySelector("a")];
  const here = action.page === document.body.dataset.page;
  button.hidden = !(here && wayBack(action));
  button.addEventListener("click", () => wayBack(action)?.() && dismiss(action));
  link.hidden = here && !action.next;
  link.href = action.next ?? action.page;
}

/** Rows that stay are not touched, so that a finger on its way finds its button. */
function list(holder, wanted) {
  for (const row of [...holder.children]) if (!wanted.includes(row)) row.remove();
  for (const row of wanted) if (row.parentElement !== holder) holder.append(row);
}

function describeWaiting(waiting) {
  const [first] = waiting;
  const show = (name, shown) => (box.querySelector(`[data-${name}]`).hidden = !shown);
  show("slow", !first.failures);
  show("away", first.failures && !first.obstacle);
  show("unstored", first.failures && waiting.some(({ stored }) => !stored));
  show("more", waiting.length > MOST_LISTED);
  box.querySelector("[data-obstacle]").textContent = first.obstacle ?? "";
  box.querySelector("[data-count] b").textContent = waiting.length;
  box.querySelector("[data-more] b").textContent = waiting.length - MOST_LISTED;
  list(box.querySelector("ul"), waiting.slice(0, MOST_LISTED).map((each) => rowFor(each, "waiting")));
}

function draw() {
  const { waiting, setAside } = outbox;
  const [first] = waiting;
  const quiet = first && !first.failures ? Math.min(first.at + QUIET_MS - Date.now(), QUIET_MS) : 0;
  clearTimeout(timer);
  if (quiet > 0) timer = setTimeout(draw, quiet);

  const shown = first && quiet <= 0;
  const height = tray.scrollHeight;
  list(tray.querySelector("[data-waiting]"), shown ? [box] : []);
  if (shown) describeWaiting(waiting);
  list(tray.querySelector("[data-set-aside]"), setAside.map((each) => rowFor(each, "refused")));
  // The latest news is last, and would otherwise be out of sight in a full tray.
  if (tray.scrollHeight > height) tray.scrollTop = tray.scrollHeight;
}

/** For an action whose page has gone: nothing else would say that it arrived. */
export function showSaved(action, notice) {
  const row = part("saved");
  row.querySelector("[data-label]").textContent = action.label;
  row.querySelector("[data-notice]").innerHTML = notice ?? "";
  row.querySelector("[data-dismiss]").addEventListener("click", () => row.remove());
  const holder = tray.querySelector("[data-saved]");
  // A private link is shown only once, so it stays until it is closed.
  list(holder, [...[...holder.children].filter((each) => each.querySelector(".share")), row]);
}

/** `findWayBack` gives what returns a refused action's typing to its form and says whether it could, or null. */
export function startTray(findWayBack) {
  [box, wayBack] = [part("queue"), findWayBack];
  document.addEventListener("outbox:changed", draw);
}
