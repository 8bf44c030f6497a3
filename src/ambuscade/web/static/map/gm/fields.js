// The small fields that a tool puts beside its hint.

/** @param {string} label @param {Record<string, string>} choices Their labels, by value. @param {string} [chosen] */
export function dropDown(label, choices, chosen) {
  const select = document.createElement("select");
  select.setAttribute("aria-label", label);
  select.append(...Object.entries(choices).map(([value, text]) => new Option(text, value, value === chosen, value === chosen)));
  return select;
}
