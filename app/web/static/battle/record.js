// The battle record on this device: what the server last said, and over it the marks still unsent.
import { showingMarks } from "../kit/live.js";
import { newKey, outbox, send, setAside } from "../kit/outbox.js";
import { fetchSoon } from "../kit/patience.js";

const CONDITIONS = ["demoralized", "exited", "held_back"];

let known = null;
let knownAt = 0;
let address = null;

export const root = () => document.getElementById("battle");
export const facts = () => known;

const changed = () => document.dispatchEvent(new Event("battle:changed"));

/** What a mark is about, as `fact` in app/rules/battle/marks.py. */
function factOf(mark) {
  const kind = mark.ammunition ?? ["lost", "reach", "exit_marker", "turn", ...CONDITIONS].find((name) => name in mark);
  return JSON.stringify([kind, mark.seat, mark.company, mark.stand, mark.marker]);
}

/** An older revision is believed only if it was asked for later, as after a restore. */
export function learn(fresh, askedAt = 0) {
  if (fresh.sides !== known?.sides || (fresh.revision < known.revision && askedAt <= knownAt)) return false;
  [known, knownAt] = [fresh, performance.now()];
  showingMarks(fresh.revision);
  changed();
  return true;
}

/** Takes up what the page was drawn with. False if that is older than what is known. */
export function learnFromPage() {
  const drawn = root() && JSON.parse(root().dataset.facts);
  if (root()?.dataset.address !== address || drawn?.sides !== known?.sides) [known, address] = [drawn, root()?.dataset.address];
  return !drawn || learn(drawn);
}

export async function fetchRecord() {
  const [askedAt, from] = [performance.now(), address];
  const response = await fetchSoon(from, { headers: { "X-Live": "all" } });
  if (response.status >= 500) throw new Error(response.statusText);
  // A refusal means that the game has changed, which the page is about to hear.
  if (response.ok && !response.redirected && from === address) learn(await response.json(), askedAt);
}

const isOurs = ({ url, json }) => url === address && json.seen === known?.sides;

/** `said(mark)` is the mark that stands about the same fact, with `by`, `turn` and `unsent`. */
export function current() {
  const made = new Map(known.made.map((each) => [factOf(each.mark), each]));
  let { hidden } = known;
  for (const mark of outbox.waiting.filter(isOurs).flatMap(({ json }) => json.marks)) {
    const by = root().dataset.seat;
    if ("hide" in mark) hidden = { by, changed_late: hidden?.changed_late };
    if ("hide" in mark || mark.reveal) continue;
    made.delete(factOf(mark));
    made.set(factOf(mark), { mark, by, turn: mark.on_turn, unsent: true });
  }
  const said = (about) => made.get(factOf(about));
  return { said, hidden, latest: [...made.values()].pop(), turn: said({ turn: 0 })?.mark.turn ?? 0 };
}

export async function mark(made, label) {
  const json = { key: newKey(), marks: [made], seen: known.sides };
  const action = { url: address, json, label, ownKey: true, quiet: true, secret: "hide" in made };
  const { saved, dropped, message } = await send(action);
  if (!saved && !dropped) setAside(action, message);
}

// Before the action leaves the outbox, so that its mark never blinks. It may be a closed tab's.
document.addEventListener("outbox:answered", ({ detail: { action, outcome } }) => {
  if (outcome.saved && action.url === address) learn(outcome.data);
});
document.addEventListener("outbox:changed", changed);
