// Televisions run Chromium 76. This, and all that it imports, keeps to what that can read.
import { live } from "../js/socket.js";

const order = /** @type {HTMLElement} */ (document.getElementById("order"));
const fullScreen = /** @type {HTMLElement} */ (document.getElementById("full-screen"));

// Nobody scrolls a television, so a long order follows the turn.
document.addEventListener("drawn", () => {
  document.body.classList.toggle("mapped", document.querySelector("battle-map") !== null);
  const current = order.querySelector("[aria-current]");
  if (current instanceof HTMLElement) order.scrollTo({ top: current.offsetTop - order.clientHeight / 4 });
});

fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => key === "f" && !ctrlKey && !metaKey && fullScreen.click());

// Only a page on the GM's own computer may keep the display awake.
const stayAwake = () => document.hidden || (navigator.wakeLock && navigator.wakeLock.request("screen").catch(() => {}));
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

live.start();
document.body.dataset.started = "";
