// The GM's screen: what shows where, and the preview.
import { onPiece, placeBeside, run, toast } from "../js/shell.js";
import { isScrolled } from "../js/morph.js";
import "./bar.js";
import "./conditions.js";
import "./damage.js";
import { byId, on } from "./dom.js";
import "./panels.js";
import "./reordering.js";
import "./spells.js";
import "./tips.js";
import "./typed-rolls.js";

/** @type {HTMLDialogElement} */
const preview = byId("preview");
const OVERRULINGS = {
  sight: { on: "They have a line of sight", off: "No line of sight" },
  unseen: { on: "Rule it hidden", off: "Rule it noticed" },
};

onPiece("focus", (focus) => {
  if (!focus) return location.assign("/prepare");
  document.body.dataset.board = focus.map ? "map" : "table";
  byId("map-box").hidden = !focus.map;
  byId("tabletop").hidden = focus.map;
  // Until the missing dice are in, the table takes no other command.
  for (const id of ["stage", "card", "turn-tools", "sheet", "tabletop"]) byId(id).inert = focus.waiting;
  if (focus.previewing && !preview.open) preview.showModal();
  if (!focus.previewing) preview.close();
});
preview.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.preventDefault();
  run("cancel");
});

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
// These are set here, since `:has()` on a large part of the page has the browser restyle all of it at each change.
document.addEventListener("pointerover", ({ target }) => {
  const rank = target instanceof Element && target.closest("[data-tactic]")?.getAttribute("data-tactic");
  if (rank) byId("map-box").dataset.pointedTactic = rank;
  else delete byId("map-box").dataset.pointedTactic;
});
document.addEventListener("drawn", (event) => {
  byId("log").classList.toggle("behind-a-result", document.querySelector("main .result") !== null);
  if (!document.querySelector("[data-tactic]")) delete byId("map-box").dataset.pointedTactic;
  if (/** @type {CustomEvent} */ (event).detail.includes("turn") && isScrolled(byId("details"))) byId("details").scrollTop = 0;
});
