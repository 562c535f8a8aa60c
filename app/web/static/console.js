// Conveniences for the console. Every page works without them.

// A new event starts in the organiser's own time zone.
const zone = document.querySelector("form:not([data-refused]) select[data-own-zone]");
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && [...zone.options].some(({ value }) => value === ownZone)) zone.value = ownZone;

/** The server's `sort_key`, from its table of letters. */
function plainLetters() {
  const letters = JSON.parse(document.querySelector("[data-letters]").dataset.letters);
  return (text) => [...text.normalize()].map((each) => letters[each] ?? each.toLowerCase()).join("").trim();
}

for (const box of document.querySelectorAll("[data-filter]")) {
  const filter = () => {
    const plain = plainLetters();
    for (const row of document.querySelectorAll(box.dataset.filter)) {
      row.hidden = !plain(row.querySelector("th").textContent).includes(plain(box.value));
    }
  };
  box.addEventListener("input", filter);
  document.addEventListener("live:updated", filter);
  // Enter does the main thing of the one row meant: a check-in, or else opening it.
  box.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" || !box.value.trim()) return;
    const rows = [...document.querySelectorAll(`${box.dataset.filter}:not([hidden])`)];
    const row = meant(rows, box.value);
    if (!row) return sayNothingDone(box, rows.length ? `${rows.length} players match` : "no player matches");
    const control = row.querySelector(".primary") ?? row.querySelector("a");
    control.click();
    if (!control.hasAttribute("data-stays")) return;
    box.value = "";
    filter();
  });
}

// One word with regulars on offer for it is a search, and so is a name that several of them have.
// Any other full name, or one typed ahead of the offers, is added.
const newName = document.getElementById("regulars")?.closest("form").elements.name;
let unanswered;
newName?.addEventListener("keydown", (event) => {
  const { for: searched, shared } = document.getElementById("regulars").dataset;
  if (event.key !== "Enter" || newName.value !== searched) return;
  if (/\s/.test(searched.trim()) && shared === undefined) return;
  event.preventDefault();
  unanswered = searched;
  sayNothingDone(newName, "choose a regular, or press Add for somebody new");
});

// The server knows whether a name that was typed ahead of the offers is one that several regulars have.
newName?.form.addEventListener("submit", () => {
  newName.form.elements._unasked.value = document.getElementById("regulars").dataset.for === newName.value ? "" : "true";
});

// The word stays until that name is added, in full or as it was, however many others come between.
newName?.form.addEventListener("submit", () => {
  const plain = plainLetters();
  if (unanswered && plain(newName.value).includes(plain(unanswered))) document.getElementById("not-found").hidden = true;
});

/** The word stays in view, and the next name replaces this one instead of running into it. */
function sayNothingDone(box, reason) {
  const note = document.getElementById("not-found");
  note.hidden = false;
  note.textContent = `Nothing was done for “${box.value.trim()}”: ${reason}.`;
  box.select();
}

/** "Ann" means Ann, or the only Ann Somebody, even if there is an Anna. */
function meant(rows, typed) {
  const plain = plainLetters();
  const wanted = plain(typed);
  const nameOf = (row) => plain(row.querySelector("th a").textContent);
  const tests = [() => true, (name) => name === wanted, (name) => ` ${name} `.includes(` ${wanted} `)];
  return tests.map((test) => rows.filter((row) => test(nameOf(row)))).find((some) => some.length === 1)?.[0];
}

// A slip is read back with the players' names before Enter is pressed.
function readBack(line, soFar) {
  if (!line) return "";
  const [, table, ...points] = line.match(soFar) ?? [];
  if (!table) return "That is not a slip";
  const game = document.getElementById(`slip-${Number(table)}`)?.dataset;
  if (!game) return `No table ${table}`;
  const marks = { x: "absent", c: " (conceded)", a: " (Axis)" };
  const [a, b] = points.map((each) => each?.replace(/[xca]/g, (mark) => marks[mark]) ?? "…");
  return `${game.a} ${a} – ${b} ${game.b}${game.status === "playing" ? "" : " · already has a result"}`;
}

const slip = document.getElementById("slip");

function showReading() {
  const otherRound = document.getElementById("other-round");
  otherRound.hidden = otherRound.dataset.round === slip.form.elements.round.value;
  document.getElementById("slip-reading").value = otherRound.hidden
    ? readBack(slip.value.trim().toLowerCase(), slip.dataset.soFar)
    : "This round is no longer in play";
}

slip?.addEventListener("input", showReading);
document.addEventListener("live:updated", () => {
  if (slip) showReading();
  // Slips, opened before a round was published, has no form for the tables that arrive.
  else if (document.querySelector("#tables [data-a]")) location.reload();
});
