// Putting a condition, or any other effect, on the selected creatures.
import { placeBeside, quoted, run } from "../js/shell.js";
import { byId, on } from "./dom.js";
import { chosenRows, currentRow, nameOf, rows } from "./selection.js";

/** @type {HTMLFormElement} */
const form = byId("afflict");
const { typed, lasts, whose, ability, number } = form;
/** @type {string[]} */
let names = [];

const known = () => [...byId("conditions").querySelectorAll("button")];

function showFields() {
  whose.hidden = !lasts.value.startsWith("until");
  ability.hidden = lasts.value !== "save";
  number.hidden = !["for", "save"].includes(lasts.value);
  number.required = !number.hidden;
  number.placeholder = lasts.value === "for" ? "rounds" : "DC";
  const start = typed.value.trim().toLowerCase();
  for (const button of known()) button.hidden = !button.textContent?.startsWith(start);
  const fitting = known().filter((button) => !button.hidden);
  for (const button of known()) button.setAttribute("aria-pressed", String(fitting.length === 1 && button === fitting[0]));
}

on("click", "[data-afflict]", (button) => {
  names = chosenRows().map(nameOf);
  byId("afflict-who").replaceChildren(names.join(", "));
  whose.replaceChildren(...rows().map((row) => new Option(nameOf(row), nameOf(row), row === currentRow())));
  form.reset();
  showFields();
  form.togglePopover(true);
  placeBeside(form, button);
});
form.addEventListener("input", showFields);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const only = known().find((button) => button.getAttribute("aria-pressed") === "true");
  const label = /** @type {HTMLButtonElement | null} */ (event.submitter)?.value || only?.value || typed.value.trim();
  if (!label) return typed.focus();
  const duration = [lasts.value, whose.hidden || quoted(whose.value), number.hidden || quoted(number.value), ability.hidden || `with ${ability.value}`];
  const words = ["effect", ...names.map(quoted), `"${label.replaceAll('"', "")}"`, ...duration.filter((word) => typeof word === "string")];
  form.togglePopover(false);
  if (!(await run(words.join(" ").trim())).ok) form.togglePopover(true);
});
