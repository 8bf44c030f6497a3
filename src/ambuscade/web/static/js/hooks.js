// What the data- attributes of a template do.
//   data-command="next"      on a button: run it. On a form or its submit button: fill it from the fields (lines.js).
//   data-post="/path"        likewise, but POST the fields (or the button's data-body) as JSON.
//   data-then="roll"         on such a button: run that too, straight after.
//   data-answers="save Wren" on it, or around it: the question that it answers. A late answer is refused.
//   data-on-change           on such a form: submit it whenever a field changes.
//   data-confirm="Sure?"     ask first.
//   data-stay                leave the dialog or popover open, and the form as it is, after success.
//   data-tell='{"tab": 1}'   change the state that the live screen is drawn from.
//   data-open="id", data-close, data-copy="text", and role="tab" with aria-controls.
// After success the element gets a bubbling `done` event, whose detail is the reply.
import { filled } from "./lines.js";
import { showServedValue } from "./morph.js";
import { post, run, tell } from "./requests.js";
import { toast } from "./toast.js";

const EDGE = 8;
/** @type {Element | null} */
let opener = null;
/** @type {Element | null} Noted at the press, since an update may take the opener out of its menu. */
let openersMenu = null;

/** Ask a yes-or-no question. @param {string} question @param {string} [yes] @returns {Promise<boolean>} */
export function confirmed(question, yes = "Yes") {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("confirm"));
  dialog.querySelector("p")?.replaceChildren(question);
  dialog.querySelector("[value=yes]")?.replaceChildren(yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

/** Works on plain HTTP too, where there is no `navigator.clipboard`. @param {string} text */
export async function copy(text) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text).catch(() => copyBySelecting(text));
  else copyBySelecting(text);
  toast("Copied.", "good");
}

/** @param {string} text */
function copyBySelecting(text) {
  const field = Object.assign(document.createElement("textarea"), { value: text, className: "sr-only" });
  (document.querySelector("dialog:modal") ?? document.body).append(field);
  field.select();
  document.execCommand("copy");
  field.remove();
}

/** Fields as JSON. A lone checkbox is true or false; a name that several fields share is a list. @param {HTMLFormElement} form @param {FormData} fields */
function asJson(form, fields) {
  /** @type {Record<string, unknown>} */
  const body = Object.fromEntries(fields);
  for (const field of form.elements) {
    if (!(field instanceof HTMLInputElement) || !field.name || field.type === "radio") continue;
    if (field.type === "checkbox" && !field.hasAttribute("value")) body[field.name] = field.checked;
    else if (field.type === "checkbox" || fields.getAll(field.name).length > 1) body[field.name] = fields.getAll(field.name);
  }
  return body;
}

/** @param {HTMLElement} source @param {() => Promise<import("./requests.js").Reply>} request @param {HTMLFormElement} [form] */
async function carryOut(source, request, form) {
  const question = source.dataset.confirm;
  if (question && document.querySelector("#confirm[open]")) return;
  if (question && !(await confirmed(question, (form ? "" : source.textContent?.trim()) || "Yes"))) return;
  const follows = form?.hasAttribute("data-on-change");
  const stays = follows || source.closest("[data-stay]") || form?.hasAttribute("data-stay");
  const typed = form && JSON.stringify([...new FormData(form)]);
  // Once a form is sent, Enter goes on to the next step instead of sending it again.
  const field = document.activeElement;
  const isDone = stays && !follows && field instanceof HTMLElement && field.matches("input, select") && form?.contains(field);
  if (isDone) field.blur();
  const reply = await request();
  if (isDone && !reply.ok) field.focus();
  if (form && follows && !reply.ok) for (const field of form.elements) showServedValue(field);
  if (!reply.ok) return;
  if (!stays) {
    if (form && typed === JSON.stringify([...new FormData(form)])) form.reset();
    dismiss(source);
  }
  source.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: reply }));
}

/** Run a line for the control that gave it. @param {HTMLElement} source @param {string} line */
export function runFrom(source, line) {
  const answers = source.closest("[data-answers]")?.getAttribute("data-answers") ?? undefined;
  return run(source.dataset.then ? [line, source.dataset.then] : line, { answers });
}

/** Close the popover or dialog that holds an element. @param {Element} element */
function dismiss(element) {
  const holder = element.closest("dialog, [popover]");
  if (holder instanceof HTMLDialogElement) holder.close();
  else if (holder instanceof HTMLElement && holder.isConnected) holder.togglePopover(false);
  // A popover that was opened from a menu takes that menu with it.
  const menu = holder?.id && opener?.getAttribute("popovertarget") === holder.id ? openersMenu : null;
  if (menu instanceof HTMLElement && menu.isConnected) menu.togglePopover(false);
}

/** @param {Element} chosen */
function showTab(chosen) {
  for (const tab of chosen.parentElement?.querySelectorAll("[role=tab]") ?? []) {
    tab.setAttribute("aria-selected", String(tab === chosen));
    document.getElementById(tab.getAttribute("aria-controls") ?? "")?.toggleAttribute("hidden", tab !== chosen);
  }
}

/** Put a popover under what opened it, or above if there is more room there. @param {HTMLElement} popover @param {Element} anchor */
export function placeBeside(popover, anchor) {
  Object.assign(popover.style, { height: "auto", inset: "0 auto auto 0" });
  const [box, own] = [anchor.getBoundingClientRect(), popover.getBoundingClientRect()];
  const fitsBelow = box.bottom + own.height + EDGE < innerHeight || box.top < innerHeight - box.bottom;
  const top = Math.min(fitsBelow ? box.bottom + 4 : box.top - own.height - 4, innerHeight - own.height - EDGE);
  const left = box.left + own.width + EDGE < innerWidth ? box.left : box.right - own.width;
  Object.assign(popover.style, { margin: "0", inset: `${Math.max(EDGE, top)}px auto auto ${Math.max(EDGE, left)}px` });
}

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element) || event.defaultPrevented) return;
  const hooks = "[data-command], [data-post], [data-tell], [data-open], [data-close], [data-copy], [popovertarget], [role=tab]";
  const source = event.target.closest(hooks);
  if (!(source instanceof HTMLElement) || source instanceof HTMLFormElement) return;
  const { command, post: path, body, tell: state, open, close, copy: text } = source.dataset;
  const submits = source instanceof HTMLButtonElement && source.form && source.type === "submit";
  if (source.hasAttribute("popovertarget")) [opener, openersMenu] = [source, source.closest("[popover]")];
  if (source.matches("[role=tab]")) showTab(source);
  if (state) tell(JSON.parse(state));
  if (close !== undefined || (open && source.closest("[popover]"))) dismiss(source);
  if (open) /** @type {HTMLDialogElement | null} */ (document.getElementById(open))?.showModal();
  if (text) copy(text);
  if (command && !submits) carryOut(source, () => runFrom(source, command));
  if (path && !submits) carryOut(source, () => post(path, JSON.parse(body ?? "{}")));
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const source = button?.matches("[data-command], [data-post]") ? button : form;
  const [command, path] = [source.getAttribute("data-command"), source.getAttribute("data-post")];
  if (event.defaultPrevented || !(command || path)) return;
  event.preventDefault();
  const fields = new FormData(form);
  if (button?.name) fields.append(button.name, button.value);
  carryOut(source, () => (command ? runFrom(source, filled(command, fields)) : post(path ?? "", asJson(form, fields))), form);
});

document.addEventListener("change", (event) => {
  const form = /** @type {HTMLInputElement} */ (event.target).form;
  if (form?.hasAttribute("data-on-change")) form.requestSubmit();
});

document.addEventListener("beforetoggle", ({ target }) => {
  const anchor = opener;
  if (!(target instanceof HTMLElement) || !anchor || anchor.getAttribute("popovertarget") !== target.id) return;
  requestAnimationFrame(() => placeBeside(target, anchor));
}, true);

document.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  if (!(target instanceof HTMLDialogElement) || target.hasAttribute("data-stay-open")) return;
  const box = target.getBoundingClientRect();
  if (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom) target.close();
});
