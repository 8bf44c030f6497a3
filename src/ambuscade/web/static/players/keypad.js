// Real dice: tap the faces that came up, or type the total, and send.
import { run, toast } from "../js/shell.js";

/** @type {WeakMap<HTMLFormElement, string[]>} */
const tapped = new WeakMap();

/** Runs commands together, in answer to the question that `source` stands in. @param {Element} source @param {string[]} lines */
const answer = (source, lines) => run(lines, { answers: source.closest("[data-answers]")?.getAttribute("data-answers") ?? undefined });

/** @param {HTMLFormElement} pad */
const totalField = (pad) => /** @type {HTMLInputElement} */ (pad.elements.namedItem("total"));

/** @param {HTMLFormElement} pad @param {string[]} faces */
function show(pad, faces) {
  tapped.set(pad, faces);
  for (const key of pad.querySelectorAll(".faces button")) {
    key.setAttribute("aria-pressed", String(faces.includes(key.getAttribute("value") ?? "")));
  }
  const send = /** @type {HTMLButtonElement} */ (pad.querySelector(".send"));
  const total = totalField(pad).value;
  send.dataset.prompt ??= send.textContent ?? "";
  send.disabled = !total && faces.length < Number(pad.dataset.dice);
  if (!send.disabled) send.textContent = total ? `Send total ${total}` : `Send ${faces.join(" and ")}`;
  else send.textContent = faces.length ? `${faces[0]}, and the other?` : send.dataset.prompt;
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (button?.form && button.matches(".keypad .faces button")) {
    const faces = tapped.get(button.form) ?? [];
    totalField(button.form).value = "";
    show(button.form, faces.length < Number(button.form.dataset.dice) ? [...faces, button.value] : [button.value]);
  } else if (button?.dataset.lines) answer(button, JSON.parse(button.dataset.lines));
});

document.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.form?.matches(".keypad")) show(target.form, []);
});

document.addEventListener("submit", async (event) => {
  const pad = /** @type {HTMLFormElement} */ (event.target);
  if (!pad.matches(".keypad")) return;
  event.preventDefault();
  const { faces, total: totalLine } = pad.dataset;
  const total = totalField(pad).value;
  const line = total ? `${totalLine}${total}` : `${faces}${tapped.get(pad)?.join(",")}`;
  // Cleared at once: a second tap would be kept for the character's next check.
  pad.reset();
  show(pad, []);
  const dialog = pad.closest("dialog");
  if (!(await answer(pad, [line])).ok || !dialog) return;
  dialog.close();
  toast("Kept for your next check.", "good");
});
