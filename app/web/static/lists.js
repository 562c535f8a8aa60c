// Keeps the builder's address in step with its fields, so that a reload, Back and a visit to the
// lists lose nothing. The server reads the fields from there as it does from the form.
import { arrival } from "./kit/arrival.js";
import { entriesOf } from "./kit/fields.js";
import { onDevice } from "./kit/storage.js";

const KEEP_MS = 12 * 60 * 60 * 1000;
const RETRY_MS = 1000;
const SIDES = ["axis", "allied"];

const { pack } = document.getElementById("browse").dataset;
const KEY = `adjutant:plan:${new URLSearchParams(pack).get("pack")}`;
let retry;

const sideOf = (name) => name.split(".")[0];

function chosen() {
  const said = ([name, value]) => value && !(name.includes(".upgrade.") && value === "0");
  const fields = entriesOf(document.getElementById("plan"));
  return new URLSearchParams(fields.filter(([name]) => SIDES.includes(sideOf(name))).filter(said));
}

function keepInAddress() {
  const query = [pack, String(chosen())].filter(Boolean).join("&");
  const address = `/lists/build?${query}`;
  document.getElementById("browse").href = `/lists?${query}`;
  document.body.dataset.page = document.getElementById("plan").elements._page.value = address;
  clearTimeout(retry);
  try {
    history.replaceState(history.state, "", address);
  } catch {
    retry = setTimeout(keepInAddress, RETRY_MS); // Safari allows fewer of these than keystrokes.
  }
}

const keepOnDevice = (fields) => onDevice.write(KEY, { at: Date.now(), fields: String(fields) });

function keptOnDevice() {
  const kept = onDevice.read(KEY);
  return kept && Date.now() - kept.at < KEEP_MS ? [...new URLSearchParams(kept.fields)] : [];
}

/** For someone who left by another way: only a side of which the address says nothing is filled. */
function resume() {
  const query = new URLSearchParams(location.search);
  const given = [...query.keys()].map(sideOf);
  const missing = keptOnDevice().filter(([name]) => !given.includes(sideOf(name)));
  if (!missing.length) return false;
  for (const [name, value] of missing) query.append(name, value);
  for (const side of new Set(missing.map(([name]) => sideOf(name)))) query.append("resumed", side);
  location.replace(`/lists/build?${query}`);
  return true;
}

if ("refused" in document.body.dataset) keepInAddress();
else if (arrival === "navigate" && !resume()) keepOnDevice(chosen());

for (const type of ["input", "htmx:after:swap"]) {
  document.addEventListener(type, () => {
    keepInAddress();
    keepOnDevice(chosen());
  });
}
document.addEventListener("click", ({ target: { dataset } }) => {
  if (!dataset.discard) return;
  const rest = new URLSearchParams([...chosen()].filter(([name]) => sideOf(name) !== dataset.discard));
  keepOnDevice(rest);
  location.replace(`/lists/build?${pack}&${rest}`);
});
// Finished lists are the roster's, and the next visit begins afresh.
document.addEventListener("submit", ({ target }) => target.matches("#plan") && keepOnDevice(""));
