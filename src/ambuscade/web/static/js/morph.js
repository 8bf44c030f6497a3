// Brings part of the page into line with new HTML, and leaves alone what the user is in the middle of.
// Elements are matched by `id` or `data-id`, or else by position. The inside of a custom element,
// or of one marked `data-keep`, belongs to a script and is never touched.

/** @param {string} html */
function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element && (node.getAttribute("id") || node.getAttribute("data-id"))) || null;

/** Make `html` the content of `element`. @param {Element} element @param {string} html */
export function morph(element, html) {
  keepingFocus(() => morphChildren(element, parsed(html)));
}

/**
 * Update a list whose children have ids.
 * @param {Element} list
 * @param {Record<string, string>} changed The HTML of each row that is new or different.
 * @param {string[]} [order] Every row's id, if rows came, went or moved.
 */
export function morphRows(list, changed, order) {
  keepingFocus(() => {
    const rows = new Map([...list.children].map((row) => [row.id, row]));
    for (const [id, html] of Object.entries(changed)) {
      const [old, fresh] = [rows.get(id), parsed(html).firstElementChild];
      if (old && fresh) morphNode(old, fresh);
      else if (fresh) rows.set(id, fresh);
    }
    if (order) arrange(list, order.flatMap((id) => rows.get(id) || []));
  });
}

/** @param {() => void} change */
function keepingFocus(change) {
  const focused = document.activeElement;
  change();
  if (focused instanceof HTMLElement && focused !== document.body && focused.isConnected && document.activeElement === document.body) {
    focused.focus({ preventScroll: true });
  }
}

/** @param {Element} parent @param {ParentNode} model */
function morphChildren(parent, model) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  const kind = (/** @type {Node} */ node) => `${node.nodeName} ${keyOf(node)}`;
  for (const child of parent.childNodes) {
    const alike = spare.get(kind(child));
    if (alike) alike.push(child);
    else spare.set(kind(child), [child]);
  }
  const children = [...model.childNodes].map((fresh) => {
    const old = (spare.get(kind(fresh)) || []).shift();
    if (old) morphNode(old, fresh);
    return old || fresh;
  });
  arrange(parent, children);
}

/** Moving an element resets its scroll and closes its popovers, so whatever is in use stays put. @param {Element} parent @param {Node[]} children */
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  let cursor = parent.firstChild;
  for (const child of children) {
    if (child === cursor || (cursor && child.parentNode === parent && child instanceof Element && isInUse(child))) {
      while (cursor && cursor !== child) {
        const passed = cursor;
        cursor = cursor.nextSibling;
        parent.append(passed);
      }
      cursor = child.nextSibling;
    } else if (child instanceof Element && cursor instanceof Text && cursor.nextSibling === child) {
      parent.append(cursor);
      cursor = child.nextSibling;
    } else parent.insertBefore(child, cursor);
  }
}

/** Asking an element how far it is scrolled makes the browser lay out the page, so only these are asked. @type {WeakSet<EventTarget>} */
const scrolled = new WeakSet();
addEventListener("scroll", ({ target }) => target && scrolled.add(target), true);

/** @param {Element} element */
export const isScrolled = (element) => scrolled.has(element) && element.scrollTop > 0;

/** @param {Element} element */
const isInUse = (element) => element.contains(document.activeElement) || isScrolled(element) || element.matches("dialog[open]");

/** @param {Node} old @param {Node} fresh */
function morphNode(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  const before = servedValue(old);
  const typed = old === document.activeElement && old instanceof HTMLInputElement ? old.value : null;
  morphAttributes(old, fresh);
  if (!old.hasAttribute("data-keep") && !old.localName.includes("-")) morphChildren(old, fresh);
  if (servedValue(old) !== before) showServedValue(old, typed !== null && typed !== before);
}

/** @param {Element} old @param {Element} fresh */
function morphAttributes(old, fresh) {
  const isUsers = (/** @type {string} */ name) =>
    name === "style" || (name === "open" && old.matches("dialog, details"));
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !isUsers(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isUsers(name)) old.setAttribute(name, value);
  }
}

/** What the server last said a field holds. @param {Element} field */
function servedValue(field) {
  if (field instanceof HTMLInputElement) return isTicked(field) ? field.defaultChecked : field.defaultValue;
  if (field instanceof HTMLTextAreaElement) return field.defaultValue;
  if (field instanceof HTMLSelectElement) return [...field.options].filter((option) => option.defaultSelected).map((option) => option.value)[0];
  return null;
}

/** @param {HTMLInputElement} field */
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

/** Put a field back to what the server said. @param {Element} field @param {boolean} [isHalfTyped] */
export function showServedValue(field, isHalfTyped = false) {
  if (field instanceof HTMLInputElement && isTicked(field)) field.checked = field.defaultChecked;
  else if (field instanceof HTMLInputElement && !isHalfTyped) field.value = field.defaultValue;
  else if (field instanceof HTMLTextAreaElement && field !== document.activeElement) field.value = field.defaultValue;
  else if (field instanceof HTMLSelectElement) for (const option of field.options) option.selected = option.defaultSelected;
}
