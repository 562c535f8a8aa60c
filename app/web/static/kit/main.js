// What every page gets. Each page also works without it.
import "./older-browsers.js";
import "./announcements.js";
import "./checklist.js";
import "./clock.js";
import "./live.js";
import "./private.js";
import "./redraws.js";
import "./secrets.js";
import "./shown-if.js";
import "./taps.js";
import { pointAtRefusal } from "./sending.js";

// A form sent before this script ran is refused at its action's address. Reloading should show the page.
if ("refused" in document.body.dataset) {
  history.replaceState(null, "", document.body.dataset.page);
  pointAtRefusal();
}

for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  const tabs = tab.parentElement;
  tabs.scrollLeft = tab.offsetLeft - tabs.offsetLeft - (tabs.clientWidth - tab.clientWidth) / 2;
}

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll("[data-menu][open]")) menu.open = menu.contains(target);
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  getSelection().selectAllChildren(button.closest(".share").querySelector("a, [data-copied]"));
  // navigator.clipboard does not exist on a hall's plain-HTTP network.
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy what is selected";
});

// After a link within a page, Back would have htmx replace the body that these scripts hold on to.
document.addEventListener("htmx:before:history:restore", (event) => event.preventDefault());

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit-on-change]")) target.form.querySelector("button").click();
});
