// data-dialog="/path" fetches a dialog and shows it over the page. It is thrown away when it closes.
// In such a dialog, data-at-once is pressed as it opens, and data-redraw is fetched again after each change inside it.
import { confirmed, morph, settled } from "../js/shell.js";
import { fetched } from "./fetched.js";
import "./picker.js";

/** @param {string} html */
export function dialogIn(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return /** @type {HTMLDialogElement} */ (template.content.querySelector("dialog"));
}

/** @param {string} html */
export function show(html) {
  const dialog = dialogIn(html);
  document.getElementById(dialog.id)?.remove();
  dialog.addEventListener("close", () => setTimeout(() => dialog.remove()));
  // A slip of the mouse must not throw away what was typed.
  dialog.addEventListener("input", () => dialog.toggleAttribute("data-stay-open", !dialog.querySelector("[data-redraw]")));
  // Nor must a slip of the finger. The key is caught, since a browser lets a page refuse `cancel` only once.
  dialog.addEventListener("keydown", async (event) => {
    if (event.key !== "Escape" || !dialog.matches("[data-stay-open]:not(.picking)")) return;
    event.preventDefault();
    if (await confirmed("Throw away what you have typed?", "Throw it away")) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} path @param {HTMLDialogElement | null} over */
async function open(path, over) {
  await settled();
  const html = await fetched(path);
  if (!html) return;
  const dialog = show(html);
  /** @type {HTMLElement | null} */ (dialog.querySelector("[data-at-once]"))?.click();
  const part = dialog.querySelector("[data-redraw]");
  dialog.addEventListener("done", async () => {
    over?.close();
    const fresh = part && (await fetched(path));
    if (part && fresh) morph(part, dialogIn(fresh).querySelector("[data-redraw]")?.innerHTML ?? "");
  });
}

let rowsAdded = 0;

/** @param {Element} button */
function addRow(button) {
  const panel = button.closest("[role=tabpanel]");
  const row = panel?.querySelector("template")?.innerHTML.replaceAll("NEW", `new${rowsAdded++}`);
  panel?.querySelector("ul")?.insertAdjacentHTML("beforeend", row ?? "");
  /** @type {HTMLElement | null | undefined} */ (panel?.querySelector("li:last-child input"))?.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-dialog], [data-add-row], [data-remove-row]");
  if (!(button instanceof HTMLElement)) return;
  if (button.dataset.dialog) {
    /** @type {HTMLElement | null} */ (button.closest("[popover]"))?.togglePopover(false);
    open(button.dataset.dialog, button.closest("dialog"));
  } else if (button.hasAttribute("data-add-row")) addRow(button);
  else button.closest("li")?.remove();
});

// An answer may be a further question.
document.addEventListener("done", (event) => {
  const html = /** @type {CustomEvent} */ (event).detail?.dialog;
  if (html) show(html);
});

// A row for adding one character is at once ready for the next.
document.addEventListener("done", ({ target }) => {
  if (target instanceof HTMLFormElement && target.hasAttribute("data-again")) target.querySelector("input")?.focus();
});
