// Keeps a new announcement in view, however far the page is scrolled, until its reader taps OK.
import { onDevice } from "./storage.js";

const KEY = "announcements-seen";
const MOST_KEPT = 20;
let seen = onDevice.read(KEY) ?? [];

function pin() {
  const all = [...document.querySelectorAll(".announcement[data-pinned]")];
  const unseen = all.find(({ id }) => !seen.includes(id));
  for (const each of all) each.toggleAttribute("data-keep-unseen", each === unseen);
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".announcement button")) return;
  seen = [target.parentElement.id, ...seen].slice(0, MOST_KEPT);
  pin();
  onDevice.write(KEY, seen);
});

document.addEventListener("live:updated", pin);
pin();
