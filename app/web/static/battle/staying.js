// With no network, a link would lead to the browser's error page, and Back would find no screen.
import { fetchSoon } from "../kit/patience.js";
import { root } from "./record.js";

const PATIENCE_MS = 4000;
const NOTE_MS = 8000;
let note;

function sayNoNetwork() {
  note?.remove();
  const shown = (note = document.getElementById("no-network").content.firstElementChild.cloneNode(true));
  document.getElementById("outbox").append(shown);
  setTimeout(() => shown.remove(), NOTE_MS);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const inDoubt = document.body.classList.contains("out-of-touch");
  if (!link || !inDoubt || !root() || event.defaultPrevented || link.getAttribute("href").startsWith("#")) return;
  event.preventDefault();
  fetchSoon("/healthz", {}, PATIENCE_MS).then(() => location.assign(link.href), sayNoNetwork);
});
