// Dragging a row changes the order or, before the fight, its side's plan for an ambush.
import { onKey, quoted, run } from "../js/shell.js";
import { on } from "./dom.js";
import { chosenRows, nameOf, rows } from "./selection.js";

/** @type {HTMLElement | null} */
let dragged = null;

/** @param {HTMLElement} row @param {HTMLElement} other */
function canSwap(row, other) {
  const { drag, section } = row.dataset;
  return row !== other && drag !== undefined && drag === other.dataset.drag && (drag === "order" || section === other.dataset.section);
}

/** @param {HTMLElement} row @param {HTMLElement} other @param {string} side "before" or "after" */
function put(row, other, side) {
  if (row.dataset.drag === "order") return run(`reorder ${quoted(nameOf(row))} ${side} ${quoted(nameOf(other))}`);
  const plan = rows().filter((one) => canSwap(row, one));
  plan.splice(plan.indexOf(other) + Number(side === "after"), 0, row);
  return run(`plan ${plan.map((one) => quoted(nameOf(one))).join(" ")}`);
}

/** @param {HTMLElement} row @param {DragEvent} event */
function sideOf(row, event) {
  const box = row.getBoundingClientRect();
  return event.clientY < box.top + box.height / 2 ? "before" : "after";
}

const unmark = () => rows().forEach((row) => delete row.dataset.drop);

on("dragstart", "#order [data-drag]", (row, event) => {
  dragged = row;
  event.dataTransfer?.setData("application/x-ambuscade-row", row.id);
});
on("dragover", "#order [data-drag]", (row, event) => {
  unmark();
  if (!dragged || !canSwap(dragged, row)) return;
  event.preventDefault();
  row.dataset.drop = sideOf(row, event);
});
on("drop", "#order [data-drag]", (row, event) => {
  if (dragged && canSwap(dragged, row)) put(dragged, row, sideOf(row, event));
});
document.addEventListener("dragend", () => {
  dragged = null;
  unmark();
});

for (const [key, step] of Object.entries({ "Alt+ArrowDown": 1, "Alt+ArrowUp": -1 })) {
  onKey(key, () => {
    const [all, row] = [rows(), chosenRows().at(-1)];
    const other = row && all[all.indexOf(row) + step];
    if (row && other && canSwap(row, other)) put(row, other, step > 0 ? "after" : "before");
  });
}
