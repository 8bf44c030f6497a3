// Files that are dropped, chosen or pasted. The server holds them, and says what they are.
import { confirmed, morph, post, toast } from "../js/shell.js";
import { dialogIn, show } from "./dialogs.js";

/** @typedef {{columns: Record<string, string>, values: Record<string, Record<string, string>>, side: string, left_out: string[]}} Corrected */

const chooser = /** @type {HTMLInputElement} */ (document.getElementById("chooser"));
const veil = /** @type {HTMLElement} */ (document.getElementById("drop-veil"));
const REPLACING = "Replace the whole campaign with this backup? The campaign as it is now will be set aside as a file beside it.";

/** @param {File[]} files @param {string} [expected] */
async function bring(files, expected) {
  if (!files.length) return;
  const batch = `/prepare/uploads/${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  for (const file of files) {
    if (!(await post(`${batch}?${new URLSearchParams({ name: file.name })}`, file)).ok) return;
  }
  const { kind, dialog } = expected === "backup" ? { kind: expected, dialog: "" } : await post(`${batch}/open?as_scene=${expected === "scene"}`);
  if (dialog) show(dialog);
  if (kind === "backup" && (await confirmed(REPLACING, "Restore"))) await post(`${batch}/restore`);
  if (kind === "map") handOverMap(files[0]);
  if (kind === "creatures") await preview(batch, files.map(() => ({ columns: {}, values: Object.create(null), side: "", left_out: [] })));
}

/** The map's own dialog takes it from here, on a page that has one. @param {File} file */
function handOverMap(file) {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("#add-map [type=file]"));
  if (!field) return toast("That is a map or a picture. Open an encounter, and drop it there.");
  const chosen = new DataTransfer();
  chosen.items.add(file);
  field.files = chosen.files;
  field.dispatchEvent(new Event("change"));
}

/** @param {string} batch @param {Corrected[]} corrections */
async function preview(batch, corrections) {
  const first = await post(`${batch}/preview`, corrections);
  if (!first.ok) return;
  /** @type {HTMLDialogElement | null} */ (document.getElementById("import"))?.close();
  const dialog = show(first.html);
  const correct = async (/** @type {HTMLInputElement} */ control) => {
    note(corrections[Number(control.closest("[data-file]")?.getAttribute("data-file"))], control);
    const reply = await post(`${batch}/preview`, corrections);
    if (reply.ok) morph(dialog, dialogIn(reply.html).innerHTML);
  };
  dialog.addEventListener("change", ({ target }) => correct(/** @type {HTMLInputElement} */ (target)));
  dialog.addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target.dataset.side) correct(/** @type {HTMLInputElement} */ (target));
    if (target.hasAttribute("data-import") && (await post(`${batch}/import`, corrections)).ok) dialog.close();
  });
}

/** @param {Corrected} file @param {HTMLInputElement} control */
function note(file, control) {
  const key = control.closest("[data-entry]")?.getAttribute("data-entry") ?? "";
  const { column, field, side } = control.dataset;
  if (column) file.columns[column] = control.value;
  else if (field) file.values[key] = { ...file.values[key], [field]: control.value };
  else if (side) {
    file.side = side;
    for (const values of Object.values(file.values)) delete values.side;
  } else file.left_out = control.checked ? file.left_out.filter((other) => other !== key) : [...file.left_out, key];
}

/** @param {string} text */
const bringText = (text) => bring([new File([text], "Pasted text")]);

document.addEventListener("click", ({ target }) => {
  const expected = target instanceof Element && target.closest("[data-choose]")?.getAttribute("data-choose");
  if (!expected) return;
  chooser.dataset.expected = expected;
  chooser.click();
});

chooser.addEventListener("change", () => {
  bring([...(chooser.files ?? [])], chooser.dataset.expected);
  chooser.value = "";
});

document.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.id !== "pasted") return;
  event.preventDefault();
  bringText(event.target.cells.value);
});

// Cells or a whole file, pasted anywhere but into a box that is meant for several lines.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text/plain").trim() ?? "";
  if (event.target instanceof HTMLTextAreaElement || document.querySelector("dialog[open]:not(#import)")) return;
  if (!text.includes("\n") && !text.startsWith("{")) return;
  event.preventDefault();
  bringText(event.clipboardData?.getData("text/plain") ?? "");
});

document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  veil.hidden = false;
});

document.addEventListener("dragleave", ({ relatedTarget }) => (veil.hidden ||= !relatedTarget));

document.addEventListener("drop", (event) => {
  veil.hidden = true;
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const isFolder = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
  if (isFolder) toast("That is a folder. Drop the files that are in it.");
  else bring([...event.dataTransfer.files]);
});
