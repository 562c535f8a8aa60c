// What a tap does can put another button under the finger, on this page or the next.
// That button is left to settle, so the second tap of a double tap never lands on it.
import { settle } from "./steady.js";
import { inTab } from "./storage.js";

const BUTTONS = "button, .button";
const FINGER_PIXELS = 12;
const SETTLING_MS = 500;
// An impatient second tap comes for as long as the answer to the first is awaited.
const WATCH_MS = 10000;
const KEY = "adjutant:tap";

const changes = new MutationObserver(guard);
let tap;
let known;

const wordsOn = (button) => button.textContent.trim();

function underFinger() {
  return [...document.querySelectorAll(BUTTONS)].flatMap((button) => {
    const { left, top, right, bottom, width } = button.getBoundingClientRect();
    const gap = Math.max(left - tap.x, tap.x - right, top - tap.y, tap.y - bottom);
    const place = [wordsOn(button), Math.round(left), Math.round(top)].join();
    return width && gap < FINGER_PIXELS ? [{ button, place }] : [];
  });
}

function guard() {
  if (Date.now() - tap.at > WATCH_MS) return changes.disconnect();
  for (const { button, place } of underFinger()) {
    if (known.has(place) || known.has(wordsOn(button))) continue;
    known.add(place);
    settle(button, SETTLING_MS);
  }
}

document.addEventListener("click", ({ target, clientX, clientY, detail }) => {
  const button = target.closest(BUTTONS);
  // A key press has no detail, and no finger.
  if (!button || !detail) return;
  tap = { x: clientX, y: clientY, at: Date.now() };
  // The same button may be tapped again at once, wherever it has moved to.
  known = new Set([wordsOn(button), ...underFinger().map(({ place }) => place)]);
  changes.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden", "open", "data-revealed"] });
}, true);

addEventListener("pagehide", () => tap && inTab.write(KEY, tap));

[tap, known] = [inTab.read(KEY), new Set()];
inTab.forget(KEY);
if (tap) guard();
