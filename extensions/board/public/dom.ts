import type { Status } from "../src/shapes.ts";

export type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | (() => void)>;

const flat = (child: Child): (Node | string)[] =>
  Array.isArray(child) ? child.flatMap(flat) : typeof child === "number" ? [String(child)] : child ? [child] : [];

// Children are appended as nodes or as text, so no string is ever read as markup.
function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...flat(children));
  return element;
}

export const html = (tag: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (key: string, onclick: () => void, label: Child, more: Attributes = {}): HTMLElement =>
  html("button", { type: "button", "data-key": key, onclick, ...more }, label);

export const byId = <E extends HTMLElement = HTMLElement>(id: string): E => document.getElementById(id) as E;

export const STATUS_MARKS: Record<Status, string> = { pending: "○", "in-progress": "▶", completed: "✓", bug: "!" };

/** Replaces an element's children, and keeps the keyboard on the control with the same `data-key`. */
export function redraw(element: Element, ...children: Child[]): void {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  element.replaceChildren(...flat(children));
  if (key) element.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Browsers may refuse storage, and the page works without it. */
export function remembered(name: string, value?: string): string | undefined {
  try {
    if (value !== undefined) localStorage.setItem(`chela.${name}`, value);
    return localStorage.getItem(`chela.${name}`) ?? undefined;
  } catch {
    return value;
  }
}
