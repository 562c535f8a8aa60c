// Paints the record over the forces, the markers and the bar. The words are the templates'.
import { current, facts, root } from "./record.js";
import { bounds, isEffective, weight } from "./score.js";

export const all = (selector, within = root()) => [...within.querySelectorAll(selector)];
export const words = (element) => element.textContent.trim();
export const nameOf = (maker) => JSON.parse(root().dataset.names)[maker];
const companyOf = ({ seat, company }) => all("[data-company]").find(({ dataset }) => dataset.seat === seat && dataset.company === company);

export function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

/** Shows those of the element's `data-when` parts that are true in `states`. */
export function showWhen(element, states) {
  for (const part of all("[data-when]", element)) {
    const hidden = !states[part.dataset.when];
    if (part.hidden !== hidden) part.hidden = hidden;
  }
}

/** A control says who marked it, and whether that has reached the server. */
export function paintControl(control, pressed, made, prefix = "") {
  if (control.hasAttribute("aria-pressed")) control.setAttribute("aria-pressed", Boolean(pressed));
  control.toggleAttribute("data-unsent", Boolean(made?.unsent));
  if (made && pressed) control.dataset.by = prefix + nameOf(made.by);
  else delete control.dataset.by;
}

function paintCompany(row, { said }) {
  const { seat, company } = row.dataset;
  const state = { seat, left: 0, breakPoint: Number(row.dataset.breakPoint) };
  for (const button of all("[data-stand]", row)) {
    const made = said({ seat, company, stand: Number(button.dataset.stand), lost: true });
    paintControl(button, made?.mark.lost, made, `T${made?.turn || 1} `);
    state.left += !made?.mark.lost;
  }
  for (const name of ["demoralized", "exited", "held_back"]) state[name] = said({ seat, company, [name]: true })?.mark[name];
  const effective = isEffective(state);
  showWhen(row, { ...state, broken: !effective, brittle: effective && !isEffective({ ...state, left: state.left - 1 }) });
  row.toggleAttribute("data-broken", !effective);
  return state;
}

export function markersIn({ said }) {
  return facts().markers.map(({ id, owner, off_table: fixed, may_exit: mayExit }) => {
    const reachOf = (seat) => said({ seat, marker: id, reach: "" })?.mark.reach ?? "away";
    const chosen = mayExit && said({ seat: owner, exit_marker: id })?.mark.exit_marker === id;
    return { id, owner, mayExit, offTable: Boolean(fixed || chosen), reach: { a: reachOf("a"), b: reachOf("b") } };
  });
}

function paintMarkers(markers, scoring) {
  for (const button of all("[data-objective]")) {
    const marker = markers.find(({ id }) => id === button.dataset.objective);
    if (button.hidden !== !marker) button.hidden = !marker;
    if (!marker) continue;
    const times = Math.max(weight(marker, "a", [], scoring), weight(marker, "b", [], scoring));
    const state = marker.offTable ? "exit" : ["free", "contested", "doubled"][times];
    showWhen(button, { [state]: true });
    button.dataset.state = state;
    document.querySelector(`#briefing-plan [data-marker="${marker.id}"]`)?.setAttribute("data-keep-state", state);
  }
}

function paintScore(markers, companies, scoring) {
  const values = JSON.parse(document.querySelector("[data-known]")?.dataset.known ?? "{}");
  for (const place of all("[data-score]", document)) {
    const [low, high] = bounds(place.dataset.score, markers, companies, scoring, values);
    write(place, low === high ? low : `${low}–${high}`);
  }
}

function paintHidden(box, hidden) {
  const [{ seat }, own] = [box.dataset, root().dataset.seat];
  const revealed = hidden?.revealed;
  showWhen(box, {
    none: !hidden,
    recorded: hidden && !revealed,
    company: revealed && hidden.company,
    bluff: revealed && !hidden.company,
    late: hidden?.changed_late,
    open: !hidden || (!revealed && [seat, "judge", hidden.by].includes(own)),
  });
  write(box.querySelector("[data-maker]"), nameOf(hidden?.by) ?? "");
  write(box.querySelector("[data-hidden-name]"), companyOf({ seat, company: hidden?.company })?.querySelector("strong").textContent ?? "");
  write(box.querySelector("[data-hidden-under]"), hidden?.under ?? "");
}

/** For the line of the latest mark, and for a mark that is still unsent. */
export function describe(mark) {
  if ("turn" in mark) return `Turn ${mark.turn}`;
  if ("exit_marker" in mark) return `Exit marker of ${nameOf(mark.seat)}: ${mark.exit_marker?.toUpperCase() ?? "none"}`;
  if (mark.marker) return `${mark.marker.toUpperCase()}: ${nameOf(mark.seat)}, ${words(root().querySelector(`[data-reach=${mark.reach}]`))}`;
  const row = companyOf(mark);
  const stand = row?.querySelector(`[data-stand="${mark.stand}"]`);
  if (!row || (mark.stand && !stand)) return "";
  const company = row.getAttribute("aria-label");
  if (mark.ammunition) return `${company}: ${words(stand)}, ${mark.ammunition}, ${mark.used} used`;
  if (stand) return `${company}: ${words(stand)} ${mark.lost ? "lost" : "back"}`;
  const button = all("[data-condition]").find(({ dataset }) => dataset.condition in mark);
  return `${company}: ${mark[button.dataset.condition] ? "" : "not "}${words(button)}`;
}

export function paint() {
  const [record, { scoring }] = [current(), root().dataset];
  const markers = markersIn(record);
  paintScore(markers, all("[data-company]").map((row) => paintCompany(row, record)), scoring);
  paintMarkers(markers, scoring);
  for (const box of all("[data-hidden]")) paintHidden(box, record.hidden);
  for (const shown of all("[data-turn-shown]", document)) {
    write(shown, record.turn ? `${shown.dataset.during} ${record.turn}` : shown.dataset.before);
    paintControl(shown, true, record.said({ turn: 0 }));
  }
  const { latest } = record;
  write(root().querySelector("[data-latest]"), latest ? `Last marked by ${nameOf(latest.by)}. ${describe(latest.mark)}` : "");
  return record;
}
