// Where the set-up lives. A game's is on the server. Any other is kept in this browser, with its
// values sealed, and sent along with each move, to the same rules.

import { outbox, send } from "../kit/outbox.js";
import { fetchSoon } from "../kit/patience.js";
import { onDevice } from "../kit/storage.js";
import { byId } from "./dom.js";

const { api } = byId("editor").dataset;
const BASE = api ?? "/tables/editor";
const MOVES = `${BASE}/moves`;
const KEY = `adjutant:editor:${location.pathname}`;
const PATIENCE_MS = 10000;

export const inEvent = Boolean(api);
export const screenInPage = () => JSON.parse(byId("editor-state").dataset.screen);

// A drawing is taken up again only while the table that it began from is still the saved one.
const startedFrom = byId("save-table") ? JSON.stringify(screenInPage().view.terrain) : "";

export function firstScreen() {
  if (inEvent) return screenInPage();
  if (location.search) {
    history.replaceState(null, "", location.pathname);
    return screenInPage();
  }
  const saved = onDevice.read(KEY);
  return saved?.startedFrom === startedFrom && saved.screen?.setup?.version === 1 ? saved.screen : screenInPage();
}

export function remember(screen) {
  if (!inEvent) onDevice.write(KEY, { startedFrom, screen: { ...screen, setup: { ...screen.setup, values: {} } } });
}

/** Resolves to the outbox's outcome. */
export function sendMove(move, label, { setup, sealed }) {
  // With no event the answer is the only record of the move, so no other page may take it over.
  const secret = !inEvent || move.op === "values";
  return send({ url: MOVES, label, secret, json: inEvent ? move : { move, setup, sealed } });
}

/** Those of an earlier visit to this page too. */
export function waitingMoves() {
  return outbox.waiting.filter(({ url }) => url === MOVES).map(({ json }) => (inEvent ? json : json.move ?? {}));
}

export function tryMove(move, { setup }) {
  if (inEvent) return ask(`${BASE}/preview`, move);
  // A preview needs no history, and is asked for many times in a drag.
  return ask("/api/v1/tools/setup/preview", { move, setup: { ...setup, history: [] } });
}

export async function readValues(seat, { sealed }) {
  const chosen = waitingMoves().filter((move) => move.op === "values" && move.seat === seat).pop();
  return chosen?.values ?? ask(`${BASE}/values`, { seat, sealed });
}

/** A question changes nothing, so it is not worth keeping for later. */
async function ask(url, question) {
  const headers = { "Content-Type": "application/json", "X-CSRF-Token": document.querySelector("meta[name=csrf-token]").content };
  const response = await fetchSoon(url, { method: "POST", headers, body: JSON.stringify(question) }, PATIENCE_MS).catch(() => {
    throw new Error("The server is not answering. Check the Wi-Fi.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const refusal = new Error(answer?.detail ?? "That did not go through. Reload the page.");
  throw Object.assign(refusal, { refused: Boolean(answer), problems: answer?.problems });
}
