// Numbers that are typed straight into the screen: real dice, box after box, without the mouse.
import { inQuotes, run, runFrom } from "../js/shell.js";
import { byId, on } from "./dom.js";

/** The box that has the focus, and those after it. One of them takes over if an update removes it. @type {HTMLInputElement[]} */
let inLine = [];

/** A roll-off that is already settled comes and goes with the totals around it, so the keys pass it by. @param {Element} field */
function boxesBeside(field) {
  const boxes = /** @type {HTMLInputElement[]} */ ([...(field.closest("dialog, #foot, thead")?.querySelectorAll("[data-typed]") ?? [])]);
  return boxes.filter((box) => box === field || !box.defaultValue || !box.closest("[data-check=tiebreak]"));
}

on("change", "[data-typed]", async (element) => {
  const field = /** @type {HTMLInputElement} */ (element);
  const value = field.value.trim();
  if (value) await runFrom(field, field.dataset.typed + inQuotes(value));
  if (field.value.trim() === value) field.value = field.defaultValue;
  // One roll can call for more, and the next number that is typed must have a box to go to.
  if (document.activeElement?.id === "confirm-preview") [...byId("preview").querySelectorAll("input")].find((one) => !one.value)?.focus();
});

document.addEventListener("focusin", ({ target }) => {
  inLine = [];
  if (!(target instanceof HTMLInputElement && target.matches("[data-typed]"))) return;
  const boxes = boxesBeside(target);
  inLine = boxes.slice(boxes.indexOf(target));
  target.select();
});

document.addEventListener("drawn", () => {
  if (!inLine.length || inLine[0].isConnected || !inLine[0].closest("[data-check]")) return;
  (inLine.find((box) => box.isConnected) ?? byId("confirm-preview"))?.focus();
});

on("keydown", "[data-typed]", (element, event) => {
  const field = /** @type {HTMLInputElement} */ (element);
  const boxes = boxesBeside(field);
  const [place, last] = [boxes.indexOf(field), field.closest("dialog") && byId("confirm-preview")];
  // Enter goes on to a roll that is still missing, and Tab to the next box, past the buttons between them.
  const following = {
    Enter: boxes.slice(place + 1).find((one) => !one.value) ?? last,
    Tab: last && (event.shiftKey ? boxes[place - 1] : (boxes[place + 1] ?? last)),
    " ": last,
  }[event.key];
  const undoes = event.key === "z" && (event.ctrlKey || event.metaKey) && field.value && field.value === field.defaultValue;
  if (following || undoes || event.key === "Enter") event.preventDefault();
  if (undoes) run("undo");
  else if (following) following.focus();
  else if (event.key === "Enter") field.blur();
});
