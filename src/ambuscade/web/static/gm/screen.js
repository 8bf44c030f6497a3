// The GM's screen: what shows where, the preview, and numbers that are typed straight into it.
import { onKey, onPiece, placeBeside, run, runFrom, toast } from "../js/shell.js";
import "./bar.js";
import "./conditions.js";
import "./damage.js";
import { byId, on } from "./dom.js";
import "./reordering.js";

/** @type {HTMLDialogElement} */
const preview = byId("preview");
const OVERRULINGS = {
  sight: { on: "They have a line of sight", off: "No line of sight" },
  unseen: { on: "Rule it hidden", off: "Rule it noticed" },
};

onPiece("focus", (focus) => {
  if (!focus) return location.assign("/prepare");
  document.body.dataset.phase = focus.phase;
  byId("map-box").hidden = !focus.map;
  byId("tabletop").hidden = focus.map;
  if (focus.previewing && !preview.open) preview.showModal();
  if (!focus.previewing) preview.close();
});
preview.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  run("cancel");
});

on("change", "[data-typed]", async (element) => {
  const field = /** @type {HTMLInputElement} */ (element);
  const value = field.value.trim();
  if (value) await runFrom(field, `${field.dataset.typed}"${value.replaceAll('"', "")}"`);
  if (field.value.trim() === value) field.value = field.defaultValue;
  // One roll can call for more, and the next number that is typed must have a box to go to.
  if (document.activeElement?.id === "confirm-preview") [...preview.querySelectorAll("input")].find((one) => !one.value)?.focus();
});
on("focusin", "[data-typed]", (field) => /** @type {HTMLInputElement} */ (field).select());
on("keydown", "[data-typed]", (field, event) => {
  const fields = /** @type {HTMLInputElement[]} */ ([...(field.closest("dialog, .asks, thead")?.querySelectorAll("[data-typed]") ?? [])]);
  const [place, last] = [fields.findIndex((one) => one === field), field.closest("dialog") && byId("confirm-preview")];
  // Enter goes on to a roll that is still missing, and Tab to the next box, past the buttons between them.
  const following = {
    Enter: fields.slice(place + 1).find((one) => !one.value) ?? last,
    Tab: last && (event.shiftKey ? fields[place - 1] : fields[place + 1] ?? last),
    " ": last,
  }[event.key];
  if (following || event.key === "Enter") event.preventDefault();
  if (following) following.focus();
  else if (event.key === "Enter") field.blur();
});

for (const [key, step] of Object.entries({ ArrowRight: 1, ArrowLeft: -1 })) {
  onKey(key, () => {
    const target = /** @type {HTMLSelectElement | null} */ (document.querySelector("#act [name=target]"));
    if (target) target.selectedIndex = (target.selectedIndex + step + target.length) % target.length;
  });
}

on("click", "[data-why]", (button) => toast(button.dataset.why ?? ""));
on("click", "[data-reason]", (cell) => {
  const popover = byId("reason");
  popover.querySelector("p")?.replaceChildren(cell.dataset.reason ?? "");
  for (const [kind, labels] of Object.entries(OVERRULINGS)) {
    const [button, line] = [/** @type {HTMLElement} */ (popover.querySelector(`[data-for=${kind}]`)), cell.dataset[kind]];
    button.hidden = !line;
    button.dataset.command = line ?? "";
    button.textContent = line?.endsWith(" on") ? labels.on : labels.off;
  }
  popover.togglePopover(true);
  placeBeside(popover, cell);
});
document.addEventListener("drawn", (event) => {
  if (/** @type {CustomEvent} */ (event).detail.includes("turn")) byId("details").scrollTop = 0;
});
