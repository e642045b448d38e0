// What all the views share.
/* exported byId, make, reveal */
"use strict";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Strings become text nodes, so nothing that a program holds is ever read as markup.
 * @param {string} tag @param {string} className @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Scrolls the pane alone: `scrollIntoView` would also move the page around an iframe.
 * @param {HTMLElement} pane @param {Element} element
 * @param {number} margin The share of the pane's height to keep in view on each side.
 */
function reveal(pane, element, margin) {
  const outer = pane.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  const room = Math.max(0, Math.min(margin * pane.clientHeight, (pane.clientHeight - inner.height) / 2));
  /** @param {number} start @param {number} end When it cannot all fit, its start wins. */
  const shift = (start, end) => Math.min(start, Math.max(0, end));
  pane.scrollTop += shift(inner.top - outer.top - room, inner.bottom - outer.top - pane.clientHeight + room);
  pane.scrollLeft += shift(inner.left - outer.left, inner.right - outer.left - pane.clientWidth + 4);
}
