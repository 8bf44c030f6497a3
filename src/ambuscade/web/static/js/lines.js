// Commands, written from a template and a form's fields.

/** Text as one word of a command, which can never be read as a keyword or as part of a name. @param {string} text */
export const inQuotes = (text) => `"${text.replace(/["“”„]/g, "").replace(/\s+/g, " ").trim()}"`;

/** Text as one word of a command. Numbers and dice stay bare. @param {string} text */
export function quoted(text) {
  const word = inQuotes(text);
  return /^"[\p{L}\p{N}+,-]*"$/u.test(word) ? word.slice(1, -1) : word;
}

/**
 * Fill `damage {who} {amount} [for {rounds}]`. `{field}` gives each of the field's values as one word, and `{field*}`
 * gives them as typed. A part in square brackets is left out when a field in it is empty. Quoted text is left alone.
 * @param {string} template
 * @param {FormData} fields
 * @returns {string}
 */
export function filled(template, fields) {
  const valueOf = (/** @type {string} */ name, /** @type {string} */ raw) =>
    fields.getAll(name).map((value) => (raw ? String(value).trim() : quoted(String(value)))).filter(Boolean).join(" ");
  const parts = /"[^"]*"|\[((?:"[^"]*"|[^\]"])*)\]|\{([\w-]+)(\*?)\}/g;
  const line = template.replace(parts, (whole, optional, name, raw) => {
    if (name) return valueOf(name, raw);
    if (optional === undefined) return whole;
    const isComplete = [...optional.matchAll(parts)].every((part) => !part[2] || valueOf(part[2], part[3]));
    return isComplete ? filled(optional, fields) : "";
  });
  return line.trim();
}
