// A secret is fetched when its owner asks, and taken out of the page again when he looks away.
// A [data-veil] region holds the form that asks. Revealed, its secrets are its [data-value] parts.
import { fetchSoon } from "./patience.js";

const SHOWN_MS = 30000;
const PATIENCE_MS = 15000;

/** Rises with each hiding, so that an answer that comes after one is not shown. */
let hidings = 0;
let timer;

function hide() {
  hidings += 1;
  clearTimeout(timer);
  for (const region of document.querySelectorAll("[data-revealed]")) {
    for (const secret of region.querySelectorAll("[data-value]")) secret.remove();
    region.removeAttribute("data-revealed");
  }
  document.dispatchEvent(new Event("secrets:changed"));
}

function hideSoon() {
  clearTimeout(timer);
  timer = setTimeout(hide, SHOWN_MS);
}

/** Calls `listener` whenever the tab is hidden or left. */
export function onLookingAway(listener) {
  document.addEventListener("visibilitychange", () => document.hidden && listener());
  addEventListener("pagehide", listener);
}

async function fetchRegion(form, id) {
  const response = await fetchSoon(new URL(form.action).pathname, { headers: { "X-Reveal": "1" } }, PATIENCE_MS);
  if (response.status >= 500) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
}

async function reveal(form) {
  const [target, failure, before] = [form.closest("[data-veil]"), form.querySelector("[role=alert]"), hidings];
  form.setAttribute("aria-busy", "true");
  failure.hidden = true;
  try {
    const region = await fetchRegion(form, target.id);
    if (hidings !== before) return;
    // The page has changed altogether, as when its reader has been signed out.
    if (!region) return location.reload();
    await htmx.swap({ target, text: region.outerHTML, swap: "outerMorph", sourceElement: target });
    if (hidings !== before) return hide();
    target.querySelector("[data-conceal]")?.focus({ preventScroll: true });
    document.dispatchEvent(new Event("secrets:changed"));
    hideSoon();
  } catch {
    failure.hidden = false;
  } finally {
    form.removeAttribute("aria-busy");
  }
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-reveal]")) return;
  event.preventDefault();
  if (!event.target.hasAttribute("aria-busy")) reveal(event.target);
});

document.addEventListener("click", (event) => {
  const region = event.target.closest("[data-conceal]")?.closest("[data-veil]");
  if (!region) return;
  event.preventDefault();
  hide();
  region.querySelector("[data-reveal] button").focus({ preventScroll: true });
});

// A private link that is still shown from registration must not lie on the table.
document.addEventListener("live:updated", () => {
  if (document.querySelector(".game-header")) document.querySelector("[data-shows-link]")?.remove();
});

onLookingAway(hide);
if (document.hidden) hide();
else if (document.querySelector("[data-revealed]")) hideSoon();
