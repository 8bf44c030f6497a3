// Who is selected. A selection lasts until the turn passes; with none, the current creature is meant.
import { live, onKey, onPiece, tell } from "../js/shell.js";
import { byId, on } from "./dom.js";

/** @type {number[]} */
let selected = [];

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
  const chosen = selected.map(rowOf).filter(Boolean);
  return chosen.length ? chosen : [currentRow()].filter((row) => row !== null);
}

/** @param {number[]} ids */
export function select(ids) {
  selected = ids;
  show();
  return tell({ selected, during: live.data.get("turn") });
}

/** @param {number} id @param {boolean} also */
function pick(id, also) {
  if (also) select(selected.includes(id) ? selected.filter((other) => other !== id) : [...selected, id]);
  else select([id]);
}

function show() {
  for (const row of rows()) row.toggleAttribute("data-selected", selected.includes(idOf(row)));
  const [map, last] = [document.querySelector("battle-map"), selected.at(-1)];
  if (last) map?.setAttribute("selected", String(last));
  else map?.removeAttribute("selected");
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
  if (target.closest("[data-hurt], [data-command]")) return;
  const [all, last] = [rows(), selected.at(-1)];
  if (event.shiftKey && last && all.includes(row)) {
    const [from, to] = [all.indexOf(rowOf(last)), all.indexOf(row)].sort((a, b) => a - b);
    select([...new Set([...selected, ...all.slice(from, to + 1).map(idOf)])]);
  } else pick(idOf(row), event.ctrlKey || event.metaKey || target.closest("[data-also]") !== null);
});
on("click", "[data-actor] button", (button) => select([Number(button.closest("li")?.dataset.actor)]));
on("click", "[data-deselect]", () => select([]));
document.addEventListener("creature-selected", (event) => {
  const { id, shiftKey } = /** @type {CustomEvent} */ (event).detail;
  pick(id, shiftKey);
  rowOf(id)?.scrollIntoView({ block: "nearest" });
});

for (const [key, step] of Object.entries({ ArrowDown: 1, ArrowUp: -1 })) {
  onKey(key, () => move(step, false));
  onKey(`Shift+${key}`, () => move(step, true));
}
onKey("Escape", () => select([]));

onPiece("turn", (turn) => {
  if (selected.length && turn !== live.state.during) select([]);
  byId("order").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
});
document.addEventListener("drawn", show);
