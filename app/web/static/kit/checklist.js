// Keeps the ticks of a [data-checklist] on this device, under the name that the attribute gives.
import { onDevice } from "./storage.js";

const KEY = "adjutant:checklists";
const MOST_LISTS = 10;

/** Pairs of a checklist's name and its ticked steps, the latest last. */
let kept = [];

const read = () => (kept = onDevice.read(KEY) ?? kept);

function restore() {
  const ticks = new Map(read());
  for (const list of document.querySelectorAll("[data-checklist]")) {
    const ticked = ticks.get(list.dataset.checklist) ?? [];
    for (const box of list.querySelectorAll("input")) box.checked = ticked.includes(box.value);
  }
}

function keep(list, ticked) {
  const others = read().filter(([name]) => name !== list.dataset.checklist);
  kept = [...others, [list.dataset.checklist, ticked]].slice(-MOST_LISTS);
  onDevice.write(KEY, kept);
}

document.addEventListener("change", ({ target }) => {
  const list = target.closest("[data-checklist]");
  if (list) keep(list, [...list.querySelectorAll(":checked")].map(({ value }) => value));
});

document.addEventListener("click", ({ target }) => {
  const list = target.closest("[data-untick]")?.closest("[data-checklist]");
  if (!list) return;
  for (const box of list.querySelectorAll("input")) box.checked = false;
  keep(list, []);
});

document.addEventListener("live:updated", restore);
restore();
