// Sight lines on a map: see templates/tables/macros.html. The server does the geometry.
import { fetchSoon } from "./kit/patience.js";
import { inInches, shape } from "./svg.js";

let latest = 0;

function show(box, words, ...shapes) {
  latest += 1;
  box.querySelector("[data-sight]")?.remove();
  box.querySelector("[role=status]").textContent = words;
  box.querySelector("[data-sight-clear]").hidden = shapes.length === 0;
  if (shapes.length === 0) return;
  const overlay = shape("g", { "data-sight": "", "pointer-events": "none" });
  overlay.append(...shapes);
  box.querySelector("[data-table]").append(overlay);
}

async function look(box, x, y) {
  const request = { ...JSON.parse(box.dataset.sightRequest), at: [x, y] };
  const { width, depth } = request.layout;
  if (x < 0 || y < 0 || x > width || y > depth) return show(box, "");
  const { elements } = box.querySelector("[data-sight-form]");
  [elements.x.value, elements.y.value] = [x, y];
  const mine = ++latest;
  const answer = await fetchSoon("/api/v1/tools/table/sight", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
  })
    .then((response) => response.json())
    .catch(() => ({ detail: "The server is not answering. Try again." }));
  if (mine !== latest) return;
  if (!answer.outline) return show(box, answer.detail);
  const deadGround = `M0 0H${width}V${depth}H0ZM${answer.outline.join(" ")}Z`;
  show(
    box,
    `${Math.round(100 * answer.share)}% of the table can be seen from here.`,
    shape("path", { d: deadGround, fill: "#151a26", "fill-opacity": 0.5, "fill-rule": "evenodd" }),
    shape("circle", { cx: x, cy: y, r: 0.7, fill: "#ffd21f", stroke: "#2c2a22", "stroke-width": 0.2 }),
  );
}

function showFireLane(box, [start, end]) {
  const line = (stroke, width) => shape("path", { d: `M${start} ${end}`, stroke, "stroke-width": width });
  const inches = Math.round(Math.hypot(end[0] - start[0], end[1] - start[1]));
  show(box, `The longest fire lane is ${inches}″ long.`, line("#2c2a22", 0.6), line("#ffd21f", 0.3));
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const box = target.closest(".sighted");
  if (!box) return;
  if (target.matches("[data-sight-clear]")) show(box, "");
  if (target.matches("[data-fire-lane]")) showFireLane(box, JSON.parse(target.dataset.fireLane));
  if (!target.closest("svg.map")) return;
  const [x, y] = inInches(event, box.querySelector("[data-table]"));
  look(box, Math.round(x * 2) / 2, Math.round(y * 2) / 2);
});

// Captured, so that the handlers for forms that are really sent never see this one.
addEventListener("submit", (event) => {
  if (!event.target.matches("[data-sight-form]")) return;
  event.preventDefault();
  event.stopPropagation();
  const { x, y } = event.target.elements;
  look(event.target.closest(".sighted"), x.valueAsNumber, y.valueAsNumber);
}, true);
