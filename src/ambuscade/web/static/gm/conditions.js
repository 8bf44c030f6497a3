// Putting a condition, or any other effect, on the selected creatures.
import { inQuotes, placeBeside, quoted, run } from "../js/shell.js";
import { byId, on } from "./dom.js";
import { chosenRows, currentRow, nameOf, rows } from "./selection.js";

/** @type {HTMLFormElement} */
const form = byId("afflict");
const { typed, lasts, whose, ability, number } = form;
/** @type {string[]} */
let names = [];
/** @type {HTMLButtonElement} */
const own = byId("own-effect");
/** @type {HTMLButtonElement | undefined} */
let marked;

const known = () => [...byId("conditions").querySelectorAll("button")];
const fitting = () => [...known(), own].filter((button) => !button.hidden);

function showFields() {
  whose.hidden = !lasts.value.startsWith("until");
  ability.hidden = lasts.value !== "save";
  number.hidden = !["for", "save"].includes(lasts.value);
  number.required = !number.hidden;
  number.placeholder = lasts.value === "for" ? "rounds" : "DC";
}

/** The conditions that begin with what is typed, and last of all the words themselves, as an effect of the GM's own. */
function showFitting() {
  const words = typed.value.trim();
  const start = words.toLowerCase().replaceAll("-", " ");
  for (const button of known()) button.hidden = !button.textContent?.startsWith(start);
  Object.assign(own, { value: words, textContent: `“${words}”`, hidden: !words || known().some((button) => button.textContent === start) });
  mark(words ? (known().find((button) => button.textContent === start) ?? fitting()[0]) : undefined);
}

/** Enter adds the one that is marked. @param {HTMLButtonElement | undefined} chosen */
function mark(chosen) {
  marked = chosen;
  for (const button of [...known(), own]) button.setAttribute("aria-pressed", String(button === chosen));
}

on("click", "[data-afflict]", (button) => {
  names = chosenRows().map(nameOf);
  byId("afflict-who").replaceChildren(names.join(", "));
  whose.replaceChildren(...rows().map((row) => new Option(nameOf(row), nameOf(row), row === currentRow())));
  form.reset();
  showFields();
  showFitting();
  form.togglePopover(true);
  placeBeside(form, button);
});
form.addEventListener("input", ({ target }) => (target === typed ? showFitting() : showFields()));
form.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.target !== typed) return;
  event.preventDefault();
  const all = fitting();
  mark(all.at(marked ? (all.indexOf(marked) + step) % all.length : Math.min(step, 0)));
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const label = /** @type {HTMLButtonElement | null} */ (event.submitter)?.value || marked?.value;
  if (!label) return typed.focus();
  const duration = [lasts.value, whose.hidden || quoted(whose.value), number.hidden || quoted(number.value), ability.hidden || `with ${ability.value}`];
  const words = ["effect", ...names.map(quoted), inQuotes(label), ...duration.filter((word) => typeof word === "string")];
  form.togglePopover(false);
  if (!(await run(words.join(" ").trim())).ok) form.togglePopover(true);
});
