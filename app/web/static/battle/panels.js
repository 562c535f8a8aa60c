// The panel at the foot of the screen, for one company, one marker or the hidden company.
import { onLookingAway } from "../kit/secrets.js";
import { all, markersIn, paintControl, showWhen, words, write } from "./paint.js";
import { current, root } from "./record.js";

/** Its element, the mark's fields that say what it is about, and what had the focus before. */
let open = null;
/** Whether a closed panel's entry is still on its way out of the browser's history. */
let goingBack = false;

// Each swap would claim the history's entry for htmx, which then replaces the whole body at Back.
htmx.config.history = false;

export const subject = () => open.about;
export const isPanelOpen = () => Boolean(open);

/** An open panel has an entry in the history, so that Back closes it and stays in the game. */
function matchHistory() {
  if (goingBack || isPanelOpen() === Boolean(history.state?.panel)) return;
  if (open) return history.pushState({ panel: true }, "");
  goingBack = true;
  history.back();
}

function show(kind, about, title) {
  hide();
  const panel = root().querySelector(`[data-panel=${kind}]`);
  open = { panel, about, opener: document.activeElement };
  if (title) write(panel.querySelector("h3"), title);
  paintPanel(current());
  panel.hidden = false;
  panel.querySelector(".battle-choices").scrollTop = 0;
  panel.firstElementChild.focus({ preventScroll: true });
  matchHistory();
}

function hide() {
  if (!open) return;
  open.panel.hidden = true;
  open.opener?.focus({ preventScroll: true });
  open = null;
}

export function closePanel() {
  if (!open) return;
  hide();
  matchHistory();
}

export function openCompany(row) {
  const { seat, company, quality, enemyQuality } = row.dataset;
  const weapons = all("[data-stand]", row).map((stand) => {
    const weapon = root().querySelector("[data-weapon]").content.firstElementChild.cloneNode(true);
    weapon.dataset.number = stand.dataset.stand;
    weapon.setAttribute("aria-label", (weapon.firstElementChild.textContent = words(stand)));
    if (!("special" in row.dataset)) weapon.querySelector("[data-ammunition=special]").remove();
    return weapon;
  });
  root().querySelector("[data-weapons]").replaceChildren(...weapons);
  for (const link of all("a[data-fields]")) {
    const address = new URL(link.href);
    link.dataset.fields.split(" ").forEach((name, index) => address.searchParams.set(name, index ? enemyQuality : quality));
    link.href = address;
  }
  show("company", { seat, company }, row.getAttribute("aria-label"));
}

export const openMarker = (marker) => show("marker", { marker }, `Marker ${marker.toUpperCase()}`);
export const openHidden = (seat) => show("hidden", { seat });

export function weaponOf(button) {
  return { ...open.about, stand: Number(button.closest("[data-number]").dataset.number), ammunition: button.dataset.ammunition };
}

function paintCompany({ said }) {
  for (const button of all("[data-condition]", open.panel)) {
    const made = said({ ...open.about, [button.dataset.condition]: true });
    paintControl(button, made?.mark[button.dataset.condition], made);
  }
  for (const button of all("[data-ammunition]", open.panel)) {
    const made = said(weaponOf(button));
    const used = made?.mark.used ?? 0;
    const left = button.dataset.rounds - used;
    paintControl(button, used, made);
    button.dataset.pips = "●".repeat(left) + "○".repeat(used);
    button.setAttribute("aria-label", `${words(button)}, ${left} left`);
  }
}

function paintMarker(record) {
  const marker = markersIn(record).find(({ id }) => id === open.about.marker);
  if (!marker) return closePanel();
  showWhen(open.panel, { placed: !marker.offTable, exit: marker.offTable, "may-exit": marker.mayExit });
  for (const button of all("[data-reach]", open.panel)) {
    const { seat } = button.closest("[data-seat]").dataset;
    const chosen = marker.reach[seat] === button.dataset.reach;
    paintControl(button, chosen, chosen ? record.said({ ...open.about, seat, reach: "" }) : null);
  }
  paintControl(open.panel.querySelector("[data-exit]"), marker.offTable, record.said({ seat: marker.owner, exit_marker: null }));
}

export function paintPanel(record) {
  if (!open?.panel.isConnected) return closePanel();
  const paintHidden = () => showWhen(open.panel, { recorded: record.hidden });
  ({ company: paintCompany, marker: paintMarker, hidden: paintHidden })[open.panel.dataset.panel](record);
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closePanel();
  if (event.key !== "Tab" || !open) return;
  const controls = all("button, a", open.panel).filter((each) => each.offsetParent);
  const next = controls.indexOf(document.activeElement) + (event.shiftKey ? -1 : 1);
  event.preventDefault();
  controls[(next + controls.length) % controls.length].focus();
});
addEventListener("popstate", () => {
  if (!goingBack) return hide();
  goingBack = false;
  matchHistory();
});
// Its entry stays for the next panel, since going back now could undo the reader's own move.
onLookingAway(hide);
