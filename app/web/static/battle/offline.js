// Over HTTPS, keeps a player's battle screen so that it opens with no network. A hall's plain HTTP
// has no service worker, so there see `staying.js`.
// What is kept comes from a refetch, which never holds a secret.
import { refresh } from "../kit/live.js";
import { facts, learn, root } from "./record.js";

const CACHE = "battle";
const HOME = /^\/p\/[^/]+(\/games\/\d+)?$/;

/** A league's list of games is not the page of any of them. */
function isOfThisPage(url) {
  const path = new URL(url).pathname;
  return path.startsWith(location.pathname) && !document.querySelector(`.open-games a[href="${path.replace("/battle/record", "")}"]`);
}

async function keepPage(text) {
  const cache = await caches.open(CACHE);
  // Only the game in play is kept.
  for (const { url } of await cache.keys()) {
    if (root() ? url.includes("/static/") && !filesInUse().includes(url) : isOfThisPage(url)) await cache.delete(url);
  }
  if (!root()) return;
  await cache.put(location.pathname, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8", "X-Kept-At": Date.now() } }));
  await keepRecord();
  const kept = (await cache.keys()).map(({ url }) => url);
  await cache.addAll(filesInUse().filter((url) => !(fetched && kept.includes(url))));
  fetched = true;
  await navigator.serviceWorker.register("/static/battle/worker.js", { scope: "/p/" });
}

/** A module's address does not name its content, so each visit fetches them afresh, once. */
let fetched = false;

function filesInUse() {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const named = [...document.querySelectorAll("link[href], script[src]")].map(({ href, src }) => href ?? src);
  return [...new Set([...loaded, ...named])].filter((url) => url.startsWith(`${location.origin}/static/`));
}

let keptRecord;

async function keepRecord() {
  if (!root() || keptRecord === facts()) return;
  keptRecord = facts();
  const cache = await caches.open(CACHE);
  await cache.put(root().dataset.address, new Response(JSON.stringify(facts())));
}

export async function keepForOffline() {
  if (location.protocol !== "https:" || !HOME.test(location.pathname) || !("serviceWorker" in navigator)) return;
  // Storage may be full or forbidden, and the screen works without it.
  const ignore = () => {};
  const kept = root() && (await caches.match(root().dataset.address).catch(ignore));
  if (kept && "age" in document.body.dataset) learn(await kept.json());
  document.addEventListener("live:updated", ({ detail }) => detail?.page && keepPage(detail.page).catch(ignore));
  document.addEventListener("battle:changed", () => keepRecord().catch(ignore));
  if (root() || (await caches.match(location.pathname).catch(ignore))) refresh();
}
