// How a finding and a place look.

import { data } from "../data.js";
import { element, muted } from "../dom.js";
import { nodeNamed } from "../graph.js";
import { pageLink } from "../links.js";
import { capitalized } from "../words.js";
import { sources } from "./audit.js";

/** @import { Row } from "./audit.js" */

/**
 * What is wrong, above the places where it is.
 * @param {Row} row Any of the entry's.
 */
export function entryHeading({ section, entry }) {
  return element(
    "p",
    { class: "subject" },
    section.isOfPages ? pageToEdit(entry.subject) : element("b", {}, entry.subject),
    entry.detail && muted(` (${entry.detail})`),
    suggestion(entry.suggestion),
  );
}

/**
 * A place, under its finding.
 * @param {Row} row
 */
export function rowOfItsEntry(row) {
  const { entry, finding, page, line, column, href, text, sourceFile, repair } = row;
  return element(
    "li",
    { class: "place" },
    ...(sourceFile
      ? [inSource(row, muted("as ", pageLink(page)))]
      : [pageLink(page), position(line, column)]),
    link(row.sourceHref ?? href, text),
    repair ? asTyped(repair) : entry.suggestion === null && suggestion(finding.suggestion),
  );
}

/** @param {string} page */
export function pageToEdit(page) {
  const file = sources.get(page);
  return file ? element("span", {}, file, muted(" as ", pageLink(page))) : pageLink(page);
}

/**
 * @param {Row} row
 * @param {Node[]} rest
 */
function inSource({ sourceFile, sourceLine }, ...rest) {
  const place = `${sourceFile}${sourceLine ? `:${sourceLine}` : ""} `;
  return element("span", { class: "source" }, place, ...rest);
}

/** @param {string} repair */
function asTyped(repair) {
  return element("span", { class: "suggestion" }, " Write ", element("code", {}, repair), "?");
}

/**
 * A place, under the page that holds it.
 * @param {Row} row
 */
export function rowOnItsPage(row) {
  const { section, line, column, href, text } = row;
  const kind = element("span", { class: `kind ${section.severity}` }, row.finding.label);
  if (section.isOfPages) return element("li", { class: "edit" }, kind, ...faultOfThePage(row));
  const { subject, detail } = row.finding;
  const target = section.kind.startsWith("redirect") ? row.entry.subject : subject;
  return element(
    "li",
    { class: "edit" },
    kind,
    row.sourceFile ? inSource(row) : position(line, column),
    link(row.sourceHref ?? href, text),
    !href?.includes(target) && muted(` ${href === null ? "" : "→ "}${target}`),
    detail && muted(` (${detail})`),
    row.repair ? asTyped(row.repair) : suggestion(row.finding.suggestion),
  );
}

/** @param {string} command */
export function whereToLinkFrom(command) {
  return element("span", { class: "command" }, ` ${data.whereFrom} `, element("code", {}, command));
}

/** @param {Row} row */
function faultOfThePage({ section, entry, page }) {
  if (page !== entry.subject) return [muted(" It lies behind "), pageLink(entry.subject)];
  const words = entry.detail ? `${capitalized(entry.detail)}.` : section.meaning;
  return [muted(` ${words}`), entry.command && whereToLinkFrom(entry.command)];
}

/**
 * @param {number | null} line
 * @param {number | null} column
 */
function position(line, column) {
  if (line === null) return null;
  const words = ` line ${line}${column === null ? "" : `:${column}`} `;
  return element("span", { class: "line muted" }, words);
}

/**
 * @param {string | null} href
 * @param {string | null} text
 */
function link(href, text) {
  if (href === null) return null;
  const words = text && element("q", {}, text);
  return element("span", { class: "href" }, element("code", {}, href), " ", words);
}

/** @param {string | null} target */
function suggestion(target) {
  if (!target) return null;
  const fragmentStart = nodeNamed(target) === null ? target.lastIndexOf("#") : -1;
  const page = fragmentStart < 0 ? target : target.slice(0, fragmentStart);
  const link = pageLink(page, target.slice(page.length));
  return element("span", { class: "suggestion" }, " Did you mean ", link, "?");
}
