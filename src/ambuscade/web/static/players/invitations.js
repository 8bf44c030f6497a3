// The Players window has a socket of its own, which is open only while it is: no command pays for drawing it.
import { LiveScreen } from "../js/socket.js";

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("players"));
const screen = new LiveScreen("players");

new MutationObserver(() => {
  delete dialog.dataset.enlarged;
  if (dialog.open) screen.start();
  else screen.stop();
}).observe(dialog, { attributeFilter: ["open"] });

dialog.addEventListener("click", ({ target }) => {
  const source = target instanceof Element ? target.closest("[data-address], [data-enlarge]") : null;
  if (!(source instanceof HTMLElement)) return;
  if (source.dataset.address) screen.tell({ address: source.dataset.address });
  else {
    // A camera that sees several codes may pick a neighbour's.
    const isEnlarged = dialog.toggleAttribute("data-enlarged");
    for (const card of dialog.querySelectorAll("li")) card.style.display = isEnlarged && !card.contains(source) ? "none" : "";
  }
});

dialog.addEventListener("close", () => dialog.querySelectorAll("li").forEach((card) => (card.style.display = "")));
