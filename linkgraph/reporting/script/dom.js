// Making elements. Text goes into the page as text nodes alone, never as markup.

import { printable, shortened } from "./words.js";

const LONGEST_TEXT = 600;

/** @typedef {Node | string | null | undefined | false} Child What is empty is left out. */

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new TypeError(`the page has no ${kind.name} #${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

/**
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children) {
    if (!child) continue;
    parent.append(typeof child === "string" ? printable(shortened(child, LONGEST_TEXT)) : child);
  }
}

/** @param {Child[]} children */
export function muted(...children) {
  return element("span", { class: "muted" }, ...children);
}

/** @param {Shade} shade */
export function swatch({ light, dark }) {
  return element("span", { class: "swatch", style: `--light: ${light}; --dark: ${dark}` });
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const made = element("button", { type: "button" }, label);
  made.addEventListener("click", action);
  return made;
}
