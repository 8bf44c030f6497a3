// Fills each <odds-panel>, and the two dialogs, from a socket of their own.
import { address, morph } from "../js/shell.js";
import { LiveScreen } from "../js/socket.js";

const odds = new LiveScreen("odds");
const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
let comparing = new AbortController();

class OddsPanel extends HTMLElement {
  connectedCallback() {
    fill(this);
  }
}

/** @param {Element} panel */
function fill(panel) {
  const html = odds.data.get("odds-panel") ?? "";
  morph(panel, html);
  panel.toggleAttribute("hidden", !html);
}

async function compareRules() {
  comparing.abort();
  const { signal } = (comparing = new AbortController());
  const side = document.querySelector(".odds")?.getAttribute("data-side") ?? "party";
  const place = byId("odds-comparison");
  morph(place, byId("odds-waiting").innerHTML);
  try {
    // Not `post`, whose queue would keep the GM's next command waiting.
    const reply = await fetch(address(`/odds/rules?${new URLSearchParams({ side })}`), { signal });
    if (reply.ok) morph(place, await reply.text());
    else place.replaceChildren((await reply.json()).error);
  } catch {
    if (!signal.aborted) place.replaceChildren("The table did not answer.");
  }
}

customElements.define("odds-panel", OddsPanel);
odds.onPiece("odds-panel", () => document.querySelectorAll("odds-panel").forEach(fill));

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.name === "odds-side") odds.tell({ side: target.value });
});
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-open=odds-rules]")) compareRules();
});

// The page's own screen comes first.
if ("live" in document.body.dataset || !document.body.dataset.screen) odds.start();
else document.addEventListener("drawn", () => odds.start(), { once: true });
