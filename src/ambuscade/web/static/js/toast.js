const MOST = 3;

/** Show a passing message. @param {string} text @param {"danger" | "good" | "accent"} [tone] */
export function toast(text, tone = "danger") {
  const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  for (const shown of [...toasts.children]) if (shown.textContent === text) shown.remove();
  const note = document.createElement("p");
  note.className = `toast notice ${tone}`;
  const icon = /** @type {HTMLTemplateElement} */ (document.getElementById(tone === "danger" ? "toast-no" : "toast-yes"));
  note.append(icon.content.cloneNode(true), text);
  toasts.append(note);
  if (toasts.children.length > MOST) toasts.children[0].remove();
  setTimeout(() => note.remove(), 3000 + 45 * text.length);
  // Showing it anew lifts it above any open dialog.
  if ("showPopover" in toasts) {
    toasts.togglePopover(false);
    toasts.showPopover();
  }
}
