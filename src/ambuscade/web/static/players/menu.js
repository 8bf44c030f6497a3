// The menu of attacks, spells or targets. The table draws whichever this phone says that it has open.
import { tell, toast } from "../js/shell.js";

const menu = /** @type {HTMLDialogElement} */ (document.getElementById("menu"));

/** @param {object} name */
async function show(name) {
  await tell({ menu: name });
  if (menu.firstElementChild && !menu.open) menu.showModal();
  if (!menu.firstElementChild) tell({ menu: null });
}

document.addEventListener("click", ({ target }) => {
  const source = target instanceof Element ? target.closest("[data-menu], [data-aim], #free-dice .faces button") : null;
  const name = source?.getAttribute("data-menu");
  if (name) show(JSON.parse(name));
  // The map and the news are at the top of the page.
  else if (source) scrollTo({ top: 0 });
});

document.addEventListener("creature-selected", (event) => {
  const { name } = /** @type {CustomEvent} */ (event).detail;
  if (document.querySelector("#offers [data-menu]")) show({ kind: "target", name });
});

menu.addEventListener("close", () => menu.open || tell({ menu: null }));

menu.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const [chosen, most] = [new FormData(form).getAll("targets").length, Number(form.dataset.most || Infinity)];
  if (chosen && chosen <= most) return;
  event.preventDefault();
  toast(chosen ? `Choose ${most} at most.` : "Choose a target first.");
});

document.addEventListener("drawn", () => menu.firstElementChild || menu.close());
