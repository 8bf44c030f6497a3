// Creatures on the map. A token is kept from one update to the next, so that it slides and keeps the focus.
import { address } from "../../js/address.js";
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
const MOST_CONDITIONS = 3;
/** @type {Record<string, string>} */
const WORDS = { unseen: "unseen by the party", sneaker: "", outside: "not in the fight" };

/** "G2" for Guard 2, "LA" for Lord Ashby, and "Wr" for Wren. @param {string} name */
function initials(name) {
  const words = name.split(" ");
  const [first, last] = [[...words[0]], words[words.length - 1]];
  return words.length === 1 ? first.slice(0, 2).join("") : first[0] + (/^\d{1,2}$/.test(last) ? last : [...last][0].toUpperCase());
}

/** "Guard 2, cautious". @param {Token} token */
export function described({ name, states, conditions, height }) {
  const all = [name, ...states.map((state) => (state in WORDS ? WORDS[state] : state)), ...conditions, height ? `${height} ft up` : ""];
  return all.filter(Boolean).join(", ");
}

/** @param {HTMLElement} element @param {Point} square */
export function putOn(element, [x, y]) {
  element.style.setProperty("--x", String(x));
  element.style.setProperty("--y", String(y));
}

/** @param {HTMLElement} layer @param {import("./shapes.js").Scene} scene @param {Token | undefined} selected @param {Token | undefined} target */
export function showTokens(layer, scene, selected, target) {
  const old = new Map([...layer.querySelectorAll("button")].map((element) => [element.dataset.token, element]));
  for (const token of scene.tokens) {
    if (!token.at) continue;
    const element = old.get(String(token.id)) || layer.appendChild(document.createElement("button"));
    old.delete(String(token.id));
    const look = JSON.stringify([token, token.id === scene.turn, token === selected, token === target]);
    if (element.dataset.look === look) continue;
    Object.assign(element.dataset, { look, token: token.id, side: token.side, states: token.states.join(" ") });
    element.className = token.id === scene.turn ? "map-token current" : "map-token";
    element.classList.toggle("target", token === target);
    element.setAttribute("aria-label", `${described(token)}, on ${nameOf(token.at)}`);
    element.setAttribute("aria-pressed", String(token === selected));
    element.style.setProperty("--width", String(token.width));
    putOn(element, token.at);
    element.replaceChildren(...face(token));
  }
  for (const gone of old.values()) gone.remove();
}

/** With a picture, only the number that tells it from its kin is written on it. @param {Token} token */
function disc({ name, picture }) {
  if (!picture) return html("span", "disc", initials(name));
  const element = html("span", "disc portrait", html("b", "", (/ (\d+)$/.exec(name) || ["", ""])[1]));
  element.style.backgroundImage = `url("${address(`/map/token/${picture}`)}")`;
  return element;
}

/** Its wounds, its conditions and its height. @param {Token} token */
function glance({ health, conditions, height }) {
  const parts = [];
  if (health > 0 && health < 100) {
    const left = html("i", health <= 25 ? "low" : health <= 50 ? "half" : "");
    left.style.width = `${health}%`;
    parts.push(html("span", "wounds", left));
  }
  const shown = conditions.slice(0, conditions.length > MOST_CONDITIONS ? MOST_CONDITIONS - 1 : MOST_CONDITIONS).map((name) => [...name].slice(0, 2).join(""));
  if (shown.length < conditions.length) shown.push(`+${conditions.length - shown.length}`);
  if (shown.length) parts.push(html("span", "conditions", ...shown.map((letters) => html("i", "", letters))));
  if (height) parts.push(html("span", "height", `↑${height}`));
  return parts;
}

/** @param {Token} token */
export function face(token) {
  const parts = [disc(token), ...glance(token), html("span", "name", described(token))];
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

/** Whether a token stands on a square. @param {Token} token @param {Point} square */
export const covers = ({ at, width }, [x, y]) => Boolean(at && x >= at[0] && y >= at[1] && x < at[0] + width && y < at[1] + width);
