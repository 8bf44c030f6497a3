// data-rehearse="GROUP" opens the dialog, and starts at once. The group may be empty.
document.addEventListener("click", ({ target }) => {
  const opener = target instanceof Element && target.closest("[data-rehearse]");
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("fight-rehearsal"));
  if (!opener || dialog.open) return;
  const form = /** @type {HTMLFormElement} */ (document.getElementById("fight-choices"));
  const group = form.elements.namedItem("group");
  if (group instanceof HTMLSelectElement) group.value = opener.getAttribute("data-rehearse") ?? "";
  /** @type {HTMLElement | null} */ (opener.closest("[popover]"))?.hidePopover();
  dialog.showModal();
  form.requestSubmit();
});
