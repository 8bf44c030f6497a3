// The command bar: suggestions from the server, Tab to take one, and the arrows for earlier lines.
import { address, run } from "../js/shell.js";
import { byId, make, on } from "./dom.js";

const SHOWN = 8;
/** @type {HTMLInputElement} */
const input = byId("line");
/** @type {{text: string, replaces: number, note: string}[]} */
let suggestions = [];
/** @type {string[]} */
const earlier = [];
let [marked, back, asked] = [-1, 0, 0];
let suggesting = Promise.resolve();
/** @type {Promise<Response | null>} */
let fetching = Promise.resolve(null);

/** @param {string[]} [usages] @param {string} [summary] @param {{lines: string[], is_refused: boolean} | null} [forecast] */
function show(usages = [], summary = "", forecast = null) {
  const willRun = forecast && !forecast.is_refused;
  // While a word can still be completed, the line is only unfinished.
  const said = willRun || (forecast && !suggestions.length) ? forecast.lines : [];
  byId("forecast").className = willRun ? "accent" : "";
  byId("forecast").replaceChildren(
    ...said.map((line, index) => make("p", {}, make("b", {}, index ? "" : willRun ? "Enter: " : "Not yet: "), line.replaceAll("`", ""))),
  );
  const options = suggestions.map(({ text, note }, index) =>
    make("li", { role: "option", id: `suggestion-${index}` }, make("b", {}, text), make("span", { className: "clip" }, note.replaceAll("`", ""))),
  );
  byId("completions").replaceChildren(...options);
  byId("completions").hidden = !options.length;
  byId("usage").replaceChildren(...usages.map((usage) => make("code", {}, usage)), summary.replaceAll("`", ""));
  byId("bar-help").hidden = !options.length && !usages.length && !said.length;
  input.setAttribute("aria-expanded", String(options.length > 0));
  mark(-1);
}

/** @param {number} index */
function mark(index) {
  marked = index;
  [...byId("completions").children].forEach((option, at) => option.setAttribute("aria-selected", String(at === index)));
  if (index < 0) input.removeAttribute("aria-activedescendant");
  else input.setAttribute("aria-activedescendant", `suggestion-${index}`);
}

function hide() {
  asked++;
  suggestions = [];
  show();
}

async function suggest() {
  if (!input.value) return hide();
  const mine = ++asked;
  byId("forecast").replaceChildren();
  // Each answer tries the line, so a quick typist's letters wait for the last one and go together.
  await fetching;
  if (mine !== asked) return;
  const reply = await (fetching = fetch(address(`/completions?text=${encodeURIComponent(input.value.replace(/^\s*\//, "").slice(0, 1000))}`)).catch(() => null));
  const found = reply?.ok ? await reply.json() : null;
  if (mine !== asked || !found) return;
  suggestions = found.completions.slice(0, SHOWN);
  show(found.usages, found.summary, found.forecast);
}

/** @param {number} index */
function take(index) {
  if (!suggestions[index]) return;
  const { text, replaces } = suggestions[index];
  input.value = input.value.slice(0, input.value.length - replaces) + text + (text.endsWith("=") ? "" : " ");
  suggesting = suggest();
}

/** @param {number} step */
function browse(step) {
  if (suggestions.length) return mark((Math.max(marked, step < 0 ? 0 : -1) + step + suggestions.length) % suggestions.length);
  back = Math.max(0, Math.min(earlier.length, back - step));
  input.value = earlier[earlier.length - back] ?? "";
}

input.addEventListener("input", () => (suggesting = suggest()));
input.addEventListener("blur", hide);
on("click", "#to-the-bar", () => requestAnimationFrame(() => input.focus()));
document.addEventListener("drawn", () => document.activeElement === input && marked < 0 && (suggesting = suggest()));
input.addEventListener("keydown", (event) => {
  if (event.key === "Escape") input.blur();
  else if (event.key === "Tab" && input.value && !event.shiftKey) suggesting.then(() => take(Math.max(marked, 0)));
  else if (event.key === "Enter" && marked >= 0) take(marked);
  else if (event.key === "ArrowUp" || event.key === "ArrowDown") browse(event.key === "ArrowUp" ? -1 : 1);
  else return;
  event.preventDefault();
});
on("pointerdown", "#completions li", (option, event) => {
  event.preventDefault();
  take([...byId("completions").children].indexOf(option));
});

byId("bar").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = input.value.trim().replace(/^\//, "");
  input.value = "";
  input.blur();
  if (!line) return;
  earlier.push(line);
  back = 0;
  if (/^help\b/i.test(line)) {
    /** @type {HTMLDialogElement} */ (byId("help")).showModal();
    /** @type {HTMLElement | null} */ (document.querySelector("[aria-controls=help-commands]"))?.click();
  } else if (!(await run(line)).ok && !input.value) {
    input.value = line;
    input.focus();
  }
});
