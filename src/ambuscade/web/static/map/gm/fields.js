// The small fields that a tool puts beside its hint.
import { html } from "../board/shapes.js";

/** @param {string} label @param {Record<string, string>} choices Their labels, by value. @param {string} [chosen] */
export function dropDown(label, choices, chosen) {
  const select = document.createElement("select");
  select.setAttribute("aria-label", label);
  select.append(...Object.entries(choices).map(([value, text]) => new Option(text, value, value === chosen, value === chosen)));
  return select;
}

/** @param {string} words @param {Record<string, string>} attributes */
export function field(words, attributes) {
  const input = document.createElement("input");
  for (const [name, value] of Object.entries({ autocomplete: "off", ...attributes })) input.setAttribute(name, value);
  return { input, label: html("label", "row tight", words, input) };
}
