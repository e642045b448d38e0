// What all the views share.

export type Child = Node | string;

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Strings become text nodes, so nothing that a program holds is ever read as markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Makes an SVG element. */
export function shape(
  tag: string,
  attributes: Record<string, string | number>,
  text = "",
): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}

export function button(label: Child, action: () => void, className = ""): HTMLButtonElement {
  const element = make("button", className, label);
  element.addEventListener("click", action);
  return element;
}

export function onClick(id: string, action: () => unknown): void {
  byId(id).addEventListener("click", () => void action());
}

/** Forms are of no use: a sandboxed frame never submits one. */
export function onEnter(field: HTMLElement, action: () => unknown): void {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    void action();
  });
}

export const focus = (element: HTMLElement): void => element.focus({ preventScroll: true });

/**
 * Scrolls the pane alone, and only if it must: `scrollIntoView` would also move the page around an
 * iframe. `margin` is the share of the pane's height to keep in view on each side.
 */
export function reveal(
  pane: HTMLElement,
  element: Pick<Element, "getBoundingClientRect">,
  margin = 0,
): void {
  const [outer, inner] = [pane.getBoundingClientRect(), element.getBoundingClientRect()];
  const spare = (pane.clientHeight - inner.height) / 2;
  const room = Math.max(0, Math.min(margin * pane.clientHeight, spare));
  // When it cannot all fit, its start wins.
  const shift = (start: number, end: number) => Math.min(start, Math.max(0, end));
  const below = inner.bottom - outer.top - pane.clientHeight;
  pane.scrollTop += shift(inner.top - outer.top - room, below + room);
  pane.scrollLeft += shift(inner.left - outer.left, inner.right - outer.left - pane.clientWidth);
}

/** Thousands stand apart from 10 000 on. */
export const grouped = (number: number | string): string =>
  `${number}`.length > 4 ? `${number}`.replace(/\B(?=(\d{3})+$)/g, "\u00a0") : `${number}`;

/** `31 décembre 2026 à 14:05`. */
export const dated = (time: number): string =>
  new Date(time).toLocaleString("fr", { dateStyle: "long", timeStyle: "short" });

/** A space inside guillemets or before a colon must not end a line. */
export const typeset = (text: string): string => text.replace(/(«) | (?=[»:;?!])/g, "$1\u00a0");
