// The spell picker: it searches as you type, the arrows mark a spell, and Enter takes it.
import { address, live, morph, placeBeside } from "../js/shell.js";
import { byId, on } from "./dom.js";

/** @type {HTMLFormElement} */
const form = byId("spells");
const list = byId("spells-found");
let [marked, searches] = [0, 0];
let searching = Promise.resolve();

const found = () => [...list.querySelectorAll("button")];

/** @param {number} index */
function mark(index) {
  marked = Math.max(0, Math.min(found().length - 1, index));
  found().forEach((button, at) => button.classList.toggle("marked", at === marked));
  found()[marked]?.scrollIntoView({ block: "nearest" });
}

async function search() {
  const mine = ++searches;
  const query = new URLSearchParams({ words: form.words.value, state: JSON.stringify(live.state) });
  const reply = await fetch(address(`/spells?${query}`)).catch(() => null);
  const html = reply?.ok ? await reply.text() : "";
  if (mine !== searches) return;
  morph(list, html);
  mark(0);
}

on("click", "[data-spells]", () => {
  form.reset();
  list.replaceChildren();
  form.togglePopover(true);
  placeBeside(form, byId("act"));
  searching = search();
});
on("click", "#spells-found button", () => form.togglePopover(false));
form.addEventListener("input", () => (searching = search()));
form.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  mark(marked + step);
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await searching;
  if (form.matches(":popover-open")) found()[marked]?.click();
});
