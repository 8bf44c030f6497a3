// Creatures on the map. A token is kept from one update to the next, so that it slides and keeps the focus.
import { html, icon, nameOf } from "./shapes.js";

/** @import { Point, Token } from "./shapes.js" */

/** A state's sign on a token, so that none is told by colour alone. The first that holds is shown. */
const SIGNS = {
  dead: () => icon("skull"),
  dying: () => icon("drop"),
  asleep: () => "z",
  unconscious: () => "×",
  surprised: () => icon("surprise"),
  aware: () => icon("eye"),
  alert: () => "!",
  cautious: () => "?",
  distracted: () => "~",
};
/** @type {Record<string, string>} */
const WORDS = { unseen: "unseen by the party", sneaker: "" };

/** "G2" for Guard 2, "LA" for Lord Ashby, and "Wr" for Wren. @param {string} name */
function initials(name) {
  const words = name.split(" ");
  const [first, last] = [[...words[0]], words[words.length - 1]];
  return words.length === 1 ? first.slice(0, 2).join("") : first[0] + (/^\d{1,2}$/.test(last) ? last : [...last][0].toUpperCase());
}

/** "Guard 2, cautious". @param {Token} token */
export const described = (token) => [token.name, ...token.states.map((state) => (state in WORDS ? WORDS[state] : state))].filter(Boolean).join(", ");

/** @param {HTMLElement} element @param {Point} square */
export function putOn(element, [x, y]) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
}

/** @param {HTMLElement} layer @param {import("./shapes.js").Scene} scene @param {Token | undefined} selected */
export function showTokens(layer, scene, selected) {
  const old = new Map([...layer.querySelectorAll("button")].map((element) => [element.dataset.token, element]));
  for (const token of scene.tokens) {
    if (!token.at) continue;
    const element = old.get(String(token.id)) || layer.appendChild(document.createElement("button"));
    old.delete(String(token.id));
    const look = JSON.stringify([token, token.id === scene.turn, token === selected]);
    if (element.dataset.look === look) continue;
    Object.assign(element.dataset, { look, token: token.id, side: token.side, states: token.states.join(" ") });
    element.className = token.id === scene.turn ? "map-token current" : "map-token";
    element.setAttribute("aria-label", `${described(token)}, on ${nameOf(token.at)}`);
    element.setAttribute("aria-pressed", String(token === selected));
    putOn(element, token.at);
    element.replaceChildren(...face(token));
  }
  for (const gone of old.values()) gone.remove();
}

/** @param {Token} token */
export function face(token) {
  const parts = [html("span", "disc", initials(token.name)), html("span", "name", described(token))];
  if (token.heading) {
    parts.unshift(html("span", "facing"));
    parts[0].style.transform = `rotate(${Math.atan2(token.heading[1], token.heading[0])}rad)`;
  }
  const sign = Object.entries(SIGNS).find(([state]) => token.states.includes(state));
  return sign ? [...parts, html("span", `sign ${sign[0]}`, sign[1]())] : parts;
}

/** A finger cannot hover, so a tap gives a token the focus, which shows its name. @param {Element} target */
export function showName(target) {
  const token = target.closest("button");
  if (token) token.focus({ preventScroll: true });
}
