// The "Battle map" dialog, and a file dropped on its page: a map, or on a token a picture for it.
import { confirmed, onPiece, post } from "../../js/shell.js";
import { icon } from "../board/shapes.js";

const USUAL_PIXELS = [140, 100, 70, 128, 256, 200, 72, 150, 300, 50];
const USUAL_WIDTH = 30;

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("add-map"));
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (dialog.querySelector(selector));
const chooser = /** @type {HTMLInputElement} */ (part("[type=file]"));
const width = /** @type {HTMLInputElement} */ (part(".map-width [name=width]"));
const sample = /** @type {HTMLImageElement} */ (part(".map-sample img"));
const fitting = /** @type {HTMLFormElement} */ (part(".map-width"));
const margin = (/** @type {string} */ side) => /** @type {HTMLInputElement} */ (fitting.elements.namedItem(side));
/** @type {File | null} The file that waits for an answer. */
let waiting = null;
let hasMap = false;

/** @param {File} file @param {string} [query] */
async function send(file, query = "?portals=ask") {
  if (dialog.hasAttribute("aria-busy")) return;
  if (!dialog.open) dialog.showModal();
  part(".map-fault").hidden = true;
  dialog.setAttribute("aria-busy", "true");
  const reply = await post(`/map/file${query}`, file, { quiet: true });
  dialog.removeAttribute("aria-busy");
  if (reply.pixels) askWidth(file, reply.pixels);
  else if (reply.open_portals) askPortals(file, reply.open_portals);
  else if (reply.ok) dialog.close();
  else {
    part(".map-fault").replaceChildren(icon("alert"), `${file.name}: ${reply.error}`);
    part(".map-fault").hidden = false;
  }
}

/** @param {File} file @param {number[]} pixels */
function askWidth(file, [across, down]) {
  // Only a first guess, from a name such as "crypt 22x17.jpg" or from a usual size of square. The grid shows if it fits.
  const named = Number(/(?<!\d)(\d{1,2})\s?[x×]\s?\d{1,2}(?!\d)/i.exec(file.name)?.[1]);
  const side = USUAL_PIXELS.find((usual) => across % usual === 0 && down % usual === 0);
  showQuestion(".map-width", file);
  sample.src = URL.createObjectURL(file);
  fitting.reset();
  width.value = String(named || (side && across / side) || USUAL_WIDTH);
  showGrid();
  width.select();
}

/** @param {File} file @param {number} count */
function askPortals(file, count) {
  showQuestion(".map-portals", file);
  part(".map-portals strong").textContent = `This map has ${count === 1 ? "a portal that is" : `${count} portals that are`} not closed.`;
}

/** @param {string} question @param {File | null} file */
function showQuestion(question, file) {
  waiting = file;
  URL.revokeObjectURL(sample.src);
  for (const one of [".map-width", ".map-portals"]) part(one).hidden = one !== question;
  part(".map-drop").hidden = part(".map-blank").hidden = Boolean(file);
}

function showGrid() {
  const { style } = part(".map-sample i");
  style.setProperty("--columns", String(Math.max(1, Number(width.value))));
  const share = (/** @type {string} */ side, /** @type {number} */ i) => `${(100 * Number(margin(side).value)) / ((i % 2 ? sample.naturalWidth : sample.naturalHeight) || 1)}%`;
  style.inset = ["top", "right", "bottom", "left"].map(share).join(" ");
}

/** @param {HTMLElement} handle @param {PointerEvent} event */
function dragCorner(handle, { clientX, clientY }) {
  const box = sample.getBoundingClientRect();
  /** @type {Record<string, number>} */
  const gaps = { left: clientX - box.left, top: clientY - box.top, right: box.right - clientX, bottom: box.bottom - clientY };
  for (const side of handle.dataset.sides?.split(" ") ?? []) margin(side).value = String(Math.max(0, Math.round((gaps[side] * sample.naturalWidth) / box.width)));
  showGrid();
}

chooser.addEventListener("change", () => {
  if (chooser.files?.[0]) send(chooser.files[0]);
  chooser.value = "";
});
fitting.addEventListener("input", showGrid);
sample.addEventListener("load", showGrid);
for (const handle of fitting.querySelectorAll("b")) {
  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener("pointermove", (event) => handle.hasPointerCapture(event.pointerId) && dragCorner(handle, event));
}
for (const answer of part(".map-portals").querySelectorAll("button")) {
  answer.addEventListener("click", () => waiting && send(waiting, `?portals=${answer.value}`));
}
fitting.addEventListener("submit", (event) => {
  event.preventDefault();
  if (waiting) send(waiting, `?${new URLSearchParams(/** @type {any} */ (new FormData(fitting)))}`);
});
dialog.addEventListener("close", () => {
  showQuestion("", null);
  part(".map-fault").hidden = true;
});
onPiece("map", (scene) => {
  hasMap = Boolean(scene);
  for (const note of dialog.querySelectorAll(".map-present")) note.toggleAttribute("hidden", !hasMap);
});

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", async (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file || event.defaultPrevented) return;
  event.preventDefault();
  const token = event.target instanceof Element && event.target.closest("[data-token]")?.getAttribute("data-token");
  if (token && file.type.startsWith("image/")) return void post(`/map/token?creature=${token}`, file);
  if (!hasMap || dialog.open || (await confirmed(`Use ${file.name} in place of this map? Everyone must be placed again, and patrols, the alarm and the goal drawn again.`, "Change the map"))) send(file);
});
