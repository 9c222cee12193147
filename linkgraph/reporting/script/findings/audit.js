// The findings as rows, each of which is one place to edit, and which of them a filter leaves.

import { data } from "../data.js";
import { matcherFor, searchable } from "../search.js";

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
 * @property {string | null} sourceFile
 * @property {number | null} sourceLine
 * @property {string | null} sourceHref
 * @property {string | null} repair
 */

export const sources = new Map(data.sources);

/** @type {Row[]} Errors first. */
const rows = data.sections.flatMap((section) =>
  section.entries.flatMap((entry) =>
    entry.rows.map(([number, page, line, column, href, text, isListed, ...written]) => {
      const finding = entry.findings[number];
      const [file, sourceLine, sourceHref, repair] = written;
      const sourceFile = href === null ? (sources.get(page) ?? null) : file;
      const source = { sourceFile, sourceLine, sourceHref, repair };
      return { section, entry, finding, page, line, column, href, text, isListed, ...source };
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
  if (sources.size) headings.push("source_file", "source_line");
  const body = among.map(({ section, finding, page, line, column, href, text, ...row }) => {
    const { kind, subject, detail, suggestion } = finding;
    const place = [
      line,
      column,
      href,
      text,
      ...(sources.size ? [row.sourceFile, row.sourceLine] : []),
    ];
    return [kind, subject, page, detail, section.severity, suggestion, ...place];
  });
  return [headings, ...body];
}

/** @param {Row} row */
function textOf({ entry, finding, page, href, text, sourceFile, sourceHref }) {
  const parts = [entry.subject, finding.subject, finding.detail, finding.suggestion];
  return searchable([...parts, page, href, text, sourceFile, sourceHref].join(" "));
}
