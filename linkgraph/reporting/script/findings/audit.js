// The findings as rows, each of which is one place to edit, and which of them a filter leaves.

import { data } from "../data.js";
import { matcherFor, rooted, searchable } from "../search.js";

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
 * @property {string | null} sourceFile
 * @property {number | null} sourceLine
 * @property {string | null} sourceHref
 * @property {string | null} repair
 */

export const sources = new Map(data.sources);

/** @type {Row[]} Errors first. */
const rows = data.sections.flatMap((section) =>
  section.entries.flatMap((entry) =>
    entry.rows.map(([number, page, line, column, href, text, ...written]) => {
      const finding = entry.findings[number];
      const [file, sourceLine, sourceHref, repair] = written;
      const sourceFile = href === null ? (sources.get(page) ?? null) : file;
      const source = { sourceFile, sourceLine, sourceHref, repair };
      return { section, entry, finding, page, line, column, href, text, ...source };
    }),
  ),
);

/** @type {string[] | null} Made for the first filter. */
let texts = null;

/** @param {View} view */
function filteredRows({ find, kind, page }) {
  const hasKind = (/** @type {SectionData} */ one) => [one.kind, one.severity].includes(kind ?? "");
  const wanted = new Set(data.sections.filter(hasKind));
  const matches = matcherFor(find);
  if (find) texts ??= rows.map(textOf);
  return rows.filter((row, place) => {
    const isOfTheKind = wanted.size === 0 || wanted.has(row.section);
    return isOfTheKind && (page === null || row.page === page) && matches(texts?.[place] ?? "");
  });
}

/** The pages that have each kind of finding, by what one such finding is called. */
export const pagesByLabel = new Map(
  grouped(rows, (row) => row.finding.label).map((own) => [
    own[0].finding.label,
    new Set(own.map((row) => row.page)),
  ]),
);

/** @param {View} view */
export function isByPage({ group, page }) {
  return group === "page" || page !== null;
}

/**
 * The filtered rows as they are listed, printed and saved: for each cause, or for each page.
 * @param {View} view
 */
export function groupsOf(view) {
  if (!isByPage(view)) return grouped(filteredRows(view), (row) => row.entry);
  return grouped(filteredRows(view), (row) => row.page)
    .map((own) => ({ own: own.sort(inEditingOrder), errors: own.filter(isError).length }))
    .sort((one, other) => other.errors - one.errors || other.own.length - one.own.length)
    .map(({ own }) => own);
}

/** @param {string} name */
export function rowsOnPage(name) {
  return rows.filter((row) => row.page === name).sort(inEditingOrder);
}

/**
 * Errors first, and then down the page.
 * @param {Row} one
 * @param {Row} other
 */
function inEditingOrder(one, other) {
  if (isError(one) !== isError(other)) return isError(one) ? -1 : 1;
  if (one.line !== other.line) return (one.line ?? 0) - (other.line ?? 0);
  return (one.column ?? 0) - (other.column ?? 0);
}

/** @param {Row} row */
function isError(row) {
  return row.section.severity === "error";
}

/**
 * @template Item, Key
 * @param {Item[]} among
 * @param {(item: Item) => Key} keyOf
 */
export function grouped(among, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of among) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

/**
 * With the columns of `linkgraph audit --format csv`, and the cause that a row is listed under.
 * @param {Row[]} among
 * @returns {Value[][]}
 */
export function asTable(among) {
  const headings = "kind subject page detail severity suggestion line column href text".split(" ");
  if (sources.size) headings.push("source_file", "source_line");
  const body = among.map(({ section, entry, finding, page, line, column, href, text, ...row }) => {
    const { kind, subject, detail, suggestion } = finding;
    const place = [
      line,
      column,
      href,
      text,
      ...(sources.size ? [row.sourceFile, row.sourceLine] : []),
    ];
    const cause = entry.detail ? `${entry.subject} (${entry.detail})` : entry.subject;
    return [kind, subject, page, detail, section.severity, suggestion, ...place, cause];
  });
  return [[...headings, "cause"], ...body];
}

/** @param {Row} row */
function textOf({ section, entry, finding, page, href, text, sourceFile, sourceHref, repair }) {
  const kind = [section.heading, section.severity, finding.kind, finding.label];
  const names = [entry.subject, finding.subject, page].map(rooted);
  const remarks = [entry.detail, finding.detail, finding.suggestion, repair];
  return searchable([...kind, ...names, ...remarks, href, text, sourceFile, sourceHref].join(" "));
}
