// A click, a number and Enter.
import { inQuotes, live, onKey, placeBeside, quoted, run } from "../js/shell.js";
import { byId, make, on } from "./dom.js";
import { chosenRows, nameOf, rowOf } from "./selection.js";

/** @type {HTMLFormElement} */
const form = byId("hurt");
/** @type {HTMLInputElement} */
const amount = byId("hurt-amount");
const main = /** @type {HTMLButtonElement} */ (form.querySelector(".primary"));
/** @type {string[]} */
let names = [];

/** @param {HTMLElement[]} rows @param {Element | null} anchor @param {string} verb What Enter does. */
function open(rows, anchor, verb) {
  if (!rows.length || !anchor) return;
  names = rows.map(nameOf);
  const savers = rows.map((row) => {
    const box = make("input", { type: "checkbox", name: "saved", value: nameOf(row) });
    return make("label", { className: "check small" }, box, nameOf(row));
  });
  const several = [make("span", { className: "small muted wide" }, "Tick those that take only half:"), ...savers];
  byId("hurt-who").replaceChildren(...(names.length > 1 && verb === "damage" ? several : [make("strong", { className: "clip" }, names.join(", "))]));
  byId("hurt-spares").textContent = live.data.get("focus")?.spares;
  form.reset();
  main.value = verb;
  nameTheButton();
  form.togglePopover(true);
  placeBeside(form, anchor);
  amount.select();
}

/** Other trackers heal with "+5", so that must never wound. @param {string} verb */
const meant = (verb) => (verb === "damage" && amount.value.trim().startsWith("+") ? "heal" : verb);

function nameTheButton() {
  main.firstChild?.replaceWith(meant(main.value) === "heal" ? "Heal" : "Damage");
}

/** @param {string} verb */
async function send(verb) {
  if (!amount.reportValidity()) return;
  const fields = new FormData(form);
  const saved = fields.getAll("saved").map((name) => quoted(String(name)));
  const [, number, typed] = /^(.*?)(?:\s+(\p{L}{2,}))?\s*$/u.exec(amount.value) ?? [];
  const types = [...form.querySelectorAll("option")].map((option) => option.value);
  const type = typed ? (types.find((one) => one.startsWith(typed.toLowerCase())) ?? quoted(typed)) : fields.get("type");
  const blow = [type, fields.has("magical") && "magical", verb === "half" && "half", ...["knockout", "critical"].filter((word) => fields.has(word)), saved.length && `saved ${saved.join(" ")}`];
  const harms = verb === "damage" || verb === "half";
  // In quotes, so that the 2 of `Goblin 2` can never be the amount, nor the amount part of a name.
  const words = [harms ? "damage" : verb, ...names.map(quoted), inQuotes(number.replace(harms ? /^\s*[-−]/ : /^\s*\+/, "")), ...(harms ? blow : [])];
  form.togglePopover(false);
  if (!(await run(words.filter(Boolean).join(" "))).ok) form.togglePopover(true);
}

on("click", "[data-hurt]", (button) => {
  const row = rowOf(Number(button.dataset.hurt));
  open(row ? [row] : chosenRows(), button, "damage");
});
onKey("h", () => open(chosenRows(), chosenRows().at(-1)?.querySelector("[data-hurt]") ?? null, "heal"));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  send(meant(/** @type {HTMLButtonElement} */ (event.submitter ?? main).value));
});
amount.addEventListener("input", nameTheButton);
form.addEventListener("keydown", (event) => {
  const isLetter = event.target === amount && /^\S*[^k\s]$/.test(amount.value) && !event.ctrlKey && !event.metaKey;
  const verb = event.key === "Enter" && event.shiftKey ? "half" : isLetter && { h: "heal", t: "temp" }[event.key];
  if (!verb) return;
  event.preventDefault();
  send(verb);
});
on("click", "#hurt [data-digit]", (button) => {
  amount.setRangeText(button.textContent ?? "", amount.selectionStart ?? 0, amount.selectionEnd ?? 0, "end");
  amount.focus();
});
on("change", "#hurt :is([type=checkbox], select)", () => amount.focus());
