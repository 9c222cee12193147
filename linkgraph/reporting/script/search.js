// Text as a search sees it.

import { data } from "./data.js";

/** Where the site is served, such as "https://example.org/docs/". */
const root = searchable(data.addresses.root ?? "");
const basePath = root.replace(/^\w+:\/\/[^/]*/, "");

/**
 * Without case and accents, and with the quotes and the hyphen that a keyboard has.
 * @param {string} text
 */
export function searchable(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u00ad\u200b]/g, "")
    .replace(/[\u2018-\u201b\u02bc]/g, "'")
    .replace(/[\u201c-\u201f«»]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .toLowerCase();
}

/**
 * A pasted address or href as a path from the site's root, such as "/guide/a b.html".
 * @param {string} word Searchable.
 */
export function pathOf(word) {
  const start = [root, basePath].find((one) => one && word.startsWith(one));
  const path = start ? `/${word.slice(start.length)}` : word.replace(/^(\.\.?\/)+/, "/");
  try {
    return searchable(decodeURIComponent(path));
  } catch {
    return path; // Its percent sign is no escape.
  }
}

/**
 * How a page's name stands in a searched text, so that a path from the root finds it.
 * @param {string} name
 */
export function rooted(name) {
  return data.graph.isSite ? `/${name}` : name;
}

/**
 * @param {string | null} query
 * @returns {(text: string) => boolean} Whether a searchable text has each of the query's words.
 */
export function matcherFor(query) {
  const words = searchable(query ?? "").split(/\s+/);
  const spellings = words.map((word) => [...new Set([word, pathOf(word)])]);
  return (text) => spellings.every((ofAWord) => ofAWord.some((one) => text.includes(one)));
}
