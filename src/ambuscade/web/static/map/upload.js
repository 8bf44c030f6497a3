// The "Battle map" dialog, and a map file dropped anywhere on its page.
import { confirmed, onPiece, post } from "../js/shell.js";
import { icon } from "./shapes.js";

const USUAL_PIXELS = [140, 100, 70, 128, 256, 200, 72, 150, 300, 50];
const USUAL_WIDTH = 30;

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("add-map"));
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (dialog.querySelector(selector));
const chooser = /** @type {HTMLInputElement} */ (part("[type=file]"));
const width = /** @type {HTMLInputElement} */ (part(".map-width input"));
const sample = /** @type {HTMLImageElement} */ (part(".map-sample img"));
/** @type {File | null} A plain picture that waits for its width. */
let picture = null;
let hasMap = false;

/** @param {File} file @param {string} [query] */
async function send(file, query = "") {
  if (!dialog.open) dialog.showModal();
  part(".map-fault").hidden = true;
  dialog.setAttribute("aria-busy", "true");
  const reply = await post(`/map/file${query}`, file, { quiet: true });
  dialog.removeAttribute("aria-busy");
  if (reply.pixels) askWidth(file, reply.pixels);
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
  showPicture(file);
  width.value = String(named || (side && across / side) || USUAL_WIDTH);
  showGrid();
  width.select();
}

/** @param {File | null} file */
function showPicture(file) {
  picture = file;
  URL.revokeObjectURL(sample.src);
  if (file) sample.src = URL.createObjectURL(file);
  part(".map-width").hidden = !file;
  part(".map-drop").hidden = part(".map-blank").hidden = Boolean(file);
}

function showGrid() {
  part(".map-sample").style.setProperty("--columns", String(Math.max(1, Number(width.value))));
}

chooser.addEventListener("change", () => {
  if (chooser.files?.[0]) send(chooser.files[0]);
  chooser.value = "";
});
width.addEventListener("input", showGrid);
part(".map-width").addEventListener("submit", (event) => {
  event.preventDefault();
  if (picture) send(picture, `?width=${width.value}`);
});
dialog.addEventListener("close", () => {
  showPicture(null);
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
  if (!hasMap || dialog.open || (await confirmed(`Use ${file.name} in place of this map? Everyone must be placed again.`, "Change the map"))) send(file);
});
