// The findings as rows, each of which is one place to edit, and which of them a filter leaves.

import { data } from "../data.js";
import { matcherFor, searchable } from "../words.js";

/**
 * @import { View } from "../view.js"
 * @typedef {object} Row
 * @property {SectionData} section
 * @property {EntryData} entry
 * @property {Finding} finding
 * @property {string} page
 * @property {number | null} line
 * @property {number | null} column
 * @property {string | null} href
 * @property {string | null} text
 * @property {boolean} isListed False if it is only for the CSV.
 */

/** @type {Row[]} Errors first. */
const rows = data.sections.flatMap((section) =>
  section.entries.flatMap((entry) =>
    entry.rows.map(([number, page, line, column, href, text, isListed]) => {
      const finding = entry.findings[number];
      return { section, entry, finding, page, line, column, href, text, isListed };
    }),
  ),
);

/** @type {string[] | null} Made for the first filter. */
let texts = null;

/** @param {View} view */
export function filteredRows({ find, kind }) {
  const hasKind = (/** @type {SectionData} */ one) => [one.kind, one.severity].includes(kind ?? "");
  const wanted = new Set(data.sections.filter(hasKind));
  const matches = matcherFor(find);
  if (find) texts ??= rows.map(textOf);
  return rows.filter((row, place) => {
    const isOfTheKind = wanted.size === 0 || wanted.has(row.section);
    return isOfTheKind && matches(texts?.[place] ?? "");
  });
}

/** @param {string} name */
export function rowsOnPage(name) {
  return rows.filter((row) => row.page === name && row.isListed).sort(inEditingOrder);
}

/**
 * Errors first, and then down the page.
 * @param {Row} one
 * @param {Row} other
 */
export function inEditingOrder(one, other) {
  if (isError(one) !== isError(other)) return isError(one) ? -1 : 1;
  if (one.line !== other.line) return (one.line ?? 0) - (other.line ?? 0);
  return (one.column ?? 0) - (other.column ?? 0);
}

/** @param {Row} row */
export function isError(row) {
  return row.section.severity === "error";
}

/**
 * @template Key
 * @param {Row[]} among
 * @param {(row: Row) => Key} keyOf
 */
export function grouped(among, keyOf) {
  /** @type {Map<Key, Row[]>} */
  const groups = new Map();
  for (const row of among) {
    const group = groups.get(keyOf(row));
    if (group) group.push(row);
    else groups.set(keyOf(row), [row]);
  }
  return [...groups.values()];
}

/**
 * As `linkgraph audit --format csv` writes them.
 * @param {Row[]} among
 * @returns {Value[][]}
 */
export function asTable(among) {
  const headings = "kind subject page detail severity suggestion line column href text".split(" ");
  const body = among.map(({ section, finding, page, line, column, href, text }) => {
    const { kind, subject, detail, suggestion } = finding;
    return [kind, subject, page, detail, section.severity, suggestion, line, column, href, text];
  });
  return [headings, ...body];
}

/** @param {Row} row */
function textOf({ entry, finding, page, href, text }) {
  const parts = [entry.subject, finding.subject, finding.detail, finding.suggestion];
  return searchable([...parts, page, href, text].join(" "));
}
