// The battle screen: each tap makes one mark, which shows at once and is sent when it can be.
import { onMarks } from "../kit/live.js";
import { settle } from "../kit/steady.js";
import { keepForOffline } from "./offline.js";
import { all, describe, paint } from "./paint.js";
import { closePanel, isPanelOpen, openCompany, openHidden, openMarker, paintPanel, subject, weaponOf } from "./panels.js";
import { current, facts, fetchRecord, learnFromPage, mark, root } from "./record.js";
import "./staying.js";

const DOUBLE_TAP_MS = 300;
const FINGER_PIXELS = 28;
const TURN_SETTLING_MS = 2000;

const unpressed = (button) => button.getAttribute("aria-pressed") !== "true";
const make = (made) => mark(made, describe(made));

function markHidden(made, label) {
  mark({ ...subject(), ...made }, label);
  closePanel();
}

const OPENS = {
  more: (button) => openCompany(button.closest("[data-company]")),
  objective: (button) => openMarker(button.dataset.objective),
  hide: (button) => openHidden(button.closest("[data-seat]").dataset.seat),
  done: closePanel,
};

const MARKS = {
  stand(button) {
    const { seat, company } = button.closest("[data-company]").dataset;
    make({ seat, company, stand: Number(button.dataset.stand), lost: unpressed(button), on_turn: current().turn });
  },
  turn(button) {
    const turn = current().turn + Number(button.dataset.turn);
    if (turn >= 0 && turn <= root().dataset.lastTurn) make({ turn });
  },
  condition: (button) => make({ ...subject(), [button.dataset.condition]: unpressed(button) }),
  ammunition(button) {
    const used = current().said(weaponOf(button))?.mark.used ?? 0;
    make({ ...weaponOf(button), used: used < button.dataset.rounds ? used + 1 : 0 });
  },
  reach: (button) => make({ ...subject(), seat: button.closest("[data-seat]").dataset.seat, reach: button.dataset.reach }),
  exit(button) {
    const { id, owner } = facts().markers.find((each) => each.id === subject().marker);
    make({ seat: owner, exit_marker: unpressed(button) ? id : null });
  },
  under: ({ dataset }) => markHidden({ hide: dataset.conceals || null, under: Number(dataset.under) }, "The hidden company"),
  revealHidden: () => markHidden({ reveal: true }, "Revealing the hidden company"),
};

let last = { at: -Infinity };

/** The second half of a double tap would take the first back, or hit what a panel has just brought or uncovered. */
function isSecondTap({ target, timeStamp, detail, clientX, clientY }) {
  const control = target.closest("#battle button, .battle-turn button");
  const samePlace = Math.hypot(clientX - last.clientX, clientY - last.clientY) < FINGER_PIXELS;
  const again = last.panelWasOpen === isPanelOpen() ? control && control === last.control : samePlace;
  const second = detail > 0 && timeStamp - last.at < DOUBLE_TAP_MS && again;
  if (!second) last = { control, at: timeStamp, clientX, clientY, panelWasOpen: isPanelOpen() };
  return second;
}

function markerNear({ clientX, clientY }) {
  const distances = all("#briefing-plan [data-marker]", document).map((counter) => {
    const { left, top, width, height } = counter.firstElementChild.getBoundingClientRect();
    return { id: counter.dataset.marker, away: Math.hypot(left + width / 2 - clientX, top + height / 2 - clientY) };
  });
  return distances.filter(({ away }) => away < FINGER_PIXELS).sort((one, other) => one.away - other.away)[0]?.id;
}

// Captured, so that a tap on a marker draws no sight lines.
document.addEventListener("click", (event) => {
  const { target } = event;
  if (!root()) return;
  if (isSecondTap(event)) {
    event.preventDefault();
    return event.stopPropagation();
  }
  const marker = target.closest("#briefing-plan svg.map") && markerNear(event);
  if (marker) {
    event.stopPropagation();
    return openMarker(marker);
  }
  const control = target.matches("[data-panel]") ? target : target.closest("#battle button, .battle-turn button");
  if (!control) return;
  const acts = { ...OPENS, panel: closePanel, ...(facts().closed ? {} : MARKS) };
  acts[Object.keys(control.dataset).find((name) => name in acts)]?.(control);
}, true);

let turnShown = Infinity;

function redraw() {
  if (!root() || !facts()) return;
  const record = paint();
  paintPanel(record);
  // Both players reach for + at once, and the later tap would skip a turn.
  if (record.turn > turnShown && !record.said({ turn: 0 }).unsent) settle(document.querySelector("[data-turn='1']"), TURN_SETTLING_MS);
  turnShown = record.turn;
  if (record.turn) document.body.classList.remove("before-battle");
}

let drawnFor;

function takeUpPage() {
  if (!learnFromPage()) fetchRecord().catch(() => {});
  document.body.classList.toggle("in-battle", Boolean(root()));
  // The briefing comes first while the table is laid out. It gives way only when the turn is marked.
  if (drawnFor !== root()?.dataset.address) document.body.classList.toggle("before-battle", Boolean(root()?.closest("[data-laying-out]")) && !facts().made.length);
  drawnFor = root()?.dataset.address;
  redraw();
}

document.addEventListener("battle:changed", redraw);
document.addEventListener("live:updated", takeUpPage);
// The score counts a player's own values for just as long as they are shown.
document.addEventListener("secrets:changed", redraw);
onMarks(async () => void (root() && (await fetchRecord())));
takeUpPage();
keepForOffline();
