// The map: the server draws it, and this lays the held draft over it and follows the pointer.

import { inInches, shape } from "../svg.js";
import { centre, distance } from "./drafts.js";

const TAP_PIXELS = 6;
const board = document.getElementById("board");
let drawn, table, overlay;

const pathData = (points, close) => `M${points.map((point) => point.join(" ")).join("L")}${close ? "Z" : ""}`;

export function showMap(svg, active) {
  board.classList.toggle("active", active);
  if (svg === drawn) return;
  board.innerHTML = drawn = svg;
  table = board.querySelector("[data-table]");
  overlay = table.appendChild(shape("g", { class: "overlay" }));
}

export function showDraft(draft, verdict) {
  for (const each of board.querySelectorAll("[data-piece], [data-marker]")) {
    each.classList.toggle("lifted", Boolean(draft?.id) && (each.dataset.piece ?? each.dataset.marker) === draft.id);
  }
  overlay.classList.toggle("illegal", verdict?.legal === false);
  if (!draft) return overlay.replaceChildren();
  const radius = (draft.handles.length > 1 ? 11 : 6) / Math.abs(table.getScreenCTM().a);
  overlay.replaceChildren(
    shape("path", { class: "region", d: (verdict?.region ?? []).map((ring) => pathData(ring, true)).join("") }),
    draft.width
      ? shape("path", { class: "line", d: pathData(draft.points), "stroke-width": draft.width })
      : shape("path", { class: "shape", d: pathData(draft.points, true) }),
    ...draft.handles.map(([cx, cy]) => shape("circle", { class: "handle", cx, cy, r: radius })),
  );
}

// The shaded spot that is furthest from the edges, the sector lines and all that is on the table.
export function roomiestSpot({ layout: { width, depth, markers }, terrain }) {
  const region = overlay.querySelector(".region");
  const taken = [
    ...terrain.filter((piece) => piece.outline).map((piece) => centre(piece.outline)),
    ...markers.map((marker) => marker.at).filter(Boolean),
  ];
  const probe = board.querySelector("svg").createSVGPoint();
  let best = { room: 0 };
  for (let x = 3; x < width; x += 2) {
    for (let y = 3; y < depth; y += 2) {
      const lines = [x, y, width - x, depth - y, Math.abs(x - width / 2), Math.abs(y - depth / 2)];
      const room = Math.min(...lines, ...taken.map((point) => distance(point, [x, y]) / 2));
      if (room > best.room && region.isPointInFill(Object.assign(probe, { x, y }))) best = { room, at: [x, y] };
    }
  }
  return best.at;
}

// A drag anywhere on the map moves the nearest handle by as much as the finger moves, so that the
// finger need not hide it. A tap brings that handle to the spot.
export function followPointer({ grab, drag }) {
  let held;
  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const touched = event.target.closest("[data-piece], [data-marker]")?.dataset;
    const from = inInches(event, table);
    const { draft, picked } = grab(touched?.piece ?? touched?.marker, from);
    if (!draft) return;
    const gaps = draft.handles.map((handle) => distance(handle, from));
    const index = gaps.indexOf(Math.min(...gaps));
    held = { draft, picked, index, from, start: draft.handles[index], pixel: [event.clientX, event.clientY] };
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    if (!held || !event.isPrimary) return;
    held.moved ||= distance(held.pixel, [event.clientX, event.clientY]) > TAP_PIXELS;
    if (!held.moved) return;
    drag(held.draft, held.index, inInches(event, table).map((value, axis) => held.start[axis] + value - held.from[axis]));
  });
  board.addEventListener("pointerup", (event) => {
    if (!held || !event.isPrimary) return;
    if (!held.moved && !held.picked) drag(held.draft, held.index, held.from);
    held = null;
  });
  // Otherwise a quick drag counts as a fling, and the browser spends the next tap on stopping it.
  board.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });
  board.addEventListener("pointercancel", () => (held = null));
}
