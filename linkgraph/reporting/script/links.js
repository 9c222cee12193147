// Links: to another view of the report, and out to the real pages.

import { data } from "./data.js";
import { element } from "./dom.js";
import { graph, nodeNamed } from "./graph.js";
import { addressOf, go } from "./view.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Change } from "./view.js"
 */

const SAFE_ADDRESS = /^(https?:\/\/|file:\/\/|\.\/)/i;
const NO_FILTERS = { q: null, by: null, only: null, find: null, kind: null, page: null };

/**
 * @param {HTMLAnchorElement} anchor
 * @param {Change} change
 */
export function leadTo(anchor, change) {
  anchor.href = addressOf(change);
  anchor.addEventListener("click", (event) => {
    const isForAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (isForAnotherTab) return;
    event.preventDefault();
    anchor.focus({ preventScroll: true }); // Safari would not, and the details return to it.
    go(change);
  });
  return anchor;
}

/**
 * @param {Change} change
 * @param {Child[]} children
 */
export function viewLink(change, ...children) {
  return leadTo(element("a", {}, ...children), change);
}

/** A figure in the document leads to all that it counts, so it lifts the reader's filters. */
export function linkTheDocument() {
  for (const anchor of document.querySelectorAll("a")) {
    if (anchor.dataset.view === undefined) continue;
    const change = Object.fromEntries(new URLSearchParams(anchor.dataset.view));
    leadTo(anchor, "view" in change ? { ...NO_FILTERS, ...change } : change);
  }
}

/**
 * To the findings of one page, of a severity or of any.
 * @param {string} page
 * @param {string | null} kind
 * @param {string} label
 */
export function findingsLink(page, kind, label) {
  return viewLink({ view: "findings", open: null, find: null, kind, page }, label);
}

/** @param {number} node */
export function nodeLink(node) {
  const name = graph.names[node];
  return viewLink({ open: name }, name.trim() ? name : "(no name)");
}

/**
 * A page's name, which opens its details, and an arrow to the page itself.
 * @param {string} name
 */
export function pageLink(name, fragment = "") {
  const node = nodeNamed(name);
  if (node === null) return element("span", { class: "page" }, name + fragment);
  const address = publishedAt(node) ?? fileOf(node);
  const arrow = realPageLink(address && address + fragment, "↗");
  arrow?.setAttribute("aria-label", `Open ${name}`);
  arrow?.setAttribute("title", "Open the page");
  arrow?.classList.add("arrow");
  return element("span", { class: "page" }, nodeLink(node), fragment, arrow);
}

/** @param {number} node */
export function publishedAt(node) {
  return ifSafe(data.addresses.published[node]);
}

/** @param {number} node */
export function fileOf(node) {
  const { folder } = data.addresses;
  const path = graph.names[node].split("/").map(encodeURIComponent).join("/");
  return folder === null ? null : ifSafe(`${folder}/${path}`);
}

/**
 * @param {string | null} href
 * @param {string} label
 */
export function realPageLink(href, label) {
  return href === null ? null : element("a", { href, target: "_blank", rel: "noopener" }, label);
}

/** @param {string | null | undefined} address */
function ifSafe(address) {
  return address && SAFE_ADDRESS.test(address) ? address : null;
}
