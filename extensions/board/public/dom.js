// Children are appended as nodes or as text, so no string is ever read as markup.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const STATUS_MARKS = { pending: "○", "in-progress": "▶", completed: "✓", bug: "!" };

/** Replaces an element's children, and keeps the keyboard on the control with the same `data-key`. */
export function redraw(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat().filter(Boolean));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Browsers may refuse storage, and the page works without it. */
export function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`chela.${name}`, value);
    return localStorage.getItem(`chela.${name}`);
  } catch {
    return value;
  }
}
