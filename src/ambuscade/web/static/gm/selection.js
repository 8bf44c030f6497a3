// Who is selected, and whom it is aiming at. Both last until the turn passes; with nobody selected, the current creature acts.
import { live, onKey, onPiece, tell } from "../js/shell.js";
import { byId, on } from "./dom.js";

const FOR_THIS_TURN = ["selected", "target", "edge", "using"];

/** @type {number[]} */
let selected = [];
/** The token that was last clicked to aim at it. Damage and conditions go to it. @type {number | null} */
let pointedAt = null;

/** @returns {HTMLElement[]} */
export const rows = () => [...byId("order").querySelectorAll("li")].filter((row) => row.matches("[data-creature]:not([data-extra])"));
/** @param {HTMLElement} row */
const idOf = (row) => Number(row.dataset.creature);
/** @param {number} id */
export const rowOf = (id) => byId(`row-${id}`);
/** @param {HTMLElement} row */
export const nameOf = (row) => row.dataset.name ?? "";

export function currentRow() {
  const row = /** @type {HTMLElement | null} */ (byId("order").querySelector("[aria-current]"));
  return row && rowOf(idOf(row));
}

/** The rows that a command is meant for. @returns {HTMLElement[]} */
export function chosenRows() {
  const chosen = pointedAt ? [pointedAt] : selected;
  return (chosen.length ? chosen.map(rowOf) : [currentRow()]).filter((row) => row !== null);
}

/** @param {number[]} ids */
export function select(ids) {
  [selected, pointedAt] = [ids, null];
  show();
  return tell({ selected, target: null, edge: null, using: null });
}

function forget() {
  [selected, pointedAt] = [[], null];
  for (const key of FOR_THIS_TURN) delete live.state[key];
  show();
  tell({});
}

/** While targets are being chosen, a click on a creature's row or token ticks it. @param {number} id */
function tick(id) {
  const choice = /** @type {HTMLElement | null} */ (document.querySelector(`#targeting [data-choice-of="${id}"]`));
  choice?.click();
  return choice !== null;
}

/** @param {number} id @param {boolean} also */
function pick(id, also) {
  if (also) select(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);
  else select([id]);
}

function show() {
  const target = live.data.get("focus")?.target;
  for (const row of rows()) {
    row.toggleAttribute("data-selected", selected.includes(idOf(row)));
    row.toggleAttribute("data-target", idOf(row) === target);
  }
  const whom = pointedAt && rowOf(pointedAt) ? nameOf(rowOf(pointedAt)) : "";
  for (const label of document.querySelectorAll("[data-whom]")) label.textContent = whom && ` ${whom}`;
  const [map, last] = [document.querySelector("battle-map"), selected.at(-1)];
  if (last) map?.setAttribute("selected", String(last));
  else map?.removeAttribute("selected");
  if (target) map?.setAttribute("target", String(target));
  else map?.removeAttribute("target");
}

/** @param {number} step @param {boolean} also */
function move(step, also) {
  const [all, from] = [rows(), chosenRows().at(-1)];
  const row = all.at(from ? (all.indexOf(from) + step) % all.length : Math.min(step, 0));
  if (!row) return;
  select(also ? [...chosenRows().map(idOf).filter((id) => id !== idOf(row)), idOf(row)] : [idOf(row)]);
  row.scrollIntoView({ block: "nearest" });
}

on("click", "#order [data-creature]", (row, event) => {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("[data-hurt], [data-command]") || tick(idOf(row))) return;
  const [all, last] = [rows(), selected.at(-1)];
  if (event.shiftKey && last && all.includes(row)) {
    const [from, to] = [all.indexOf(rowOf(last)), all.indexOf(row)].sort((a, b) => a - b);
    select([...new Set([...selected, ...all.slice(from, to + 1).map(idOf)])]);
  } else pick(idOf(row), event.ctrlKey || event.metaKey || target.closest("[data-also]") !== null);
});
on("click", "[data-actor] [data-command]", (button) => select([Number(button.closest("li")?.dataset.actor)]));
on("click", "[data-deselect]", () => select([]));
document.addEventListener("creature-selected", (event) => {
  const { id, shiftKey, isDrag } = /** @type {CustomEvent} */ (event).detail;
  if (!isDrag && tick(id)) return;
  // In turn order, the first click on an opponent aims at it, and a second selects it.
  if (!shiftKey && !isDrag && selected.length < 2 && id !== pointedAt && live.data.get("focus")?.opponents.includes(id)) {
    pointedAt = id;
    tell({ target: id });
    show();
  } else pick(id, shiftKey);
  rowOf(id)?.scrollIntoView({ block: "nearest" });
});

for (const [key, step] of Object.entries({ ArrowDown: 1, ArrowUp: -1 })) {
  onKey(key, () => move(step, false));
  onKey(`Shift+${key}`, () => move(step, true));
}
on("change", "#act select", (field) => {
  const { name, value } = /** @type {HTMLSelectElement} */ (field);
  pointedAt = null;
  tell({ [name]: name === "target" ? Number(value) : value || null });
});
for (const [key, step] of Object.entries({ ArrowRight: 1, ArrowLeft: -1 })) {
  onKey(key, () => {
    const target = /** @type {HTMLSelectElement | null} */ (document.querySelector("#act [name=target]"));
    if (!target) return;
    target.selectedIndex = (target.selectedIndex + step + target.length) % target.length;
    target.dispatchEvent(new Event("change", { bubbles: true }));
  });
}
onKey("Escape", () => select([]));

onPiece("turn", (turn) => {
  if (turn === live.state.during) return;
  live.state.during = turn;
  if (FOR_THIS_TURN.some((key) => key in live.state)) forget();
  // Scrolling needs the page laid out, which the next frame does anyway.
  requestAnimationFrame(() => byId("order").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }));
});
on("click", "[data-unfold]", (button) => {
  const others = (live.state.unfolded ?? []).filter((/** @type {string} */ name) => name !== button.dataset.unfold);
  const isOpen = button.getAttribute("aria-expanded") === "true";
  // A group stays open while one of its members is selected.
  if (isOpen) select([]);
  tell({ unfolded: isOpen ? others : [...others, button.dataset.unfold] });
});
document.addEventListener("drawn", show);
