// The list of findings, by target or by the page to edit.

import { data } from "../data.js";
import { element } from "../dom.js";
import { viewLink } from "../links.js";
import { paged } from "../paging.js";
import { counted, whole } from "../words.js";
import { grouped, isByPage } from "./audit.js";
import { entryHeading, pageToEdit, rowOfItsEntry, rowOnItsPage, whereToLinkFrom } from "./rows.js";

/**
 * @import { Paging } from "../paging.js"
 * @import { View } from "../view.js"
 * @import { Row } from "./audit.js"
 * @typedef {{items: number, places: number}} First How many of each to show at first.
 */

// Among several kinds, a long first one would bury the others.
const OF_ONE_KIND = 100;
const OF_EACH_KIND = 25;
const PAGES_AT_FIRST = 50;
// A few findings can each show many of their places.
const FEWEST_PLACES = 5;
const PLACES_IN_ALL = 100;

/**
 * @param {Row[][]} groups
 * @param {View} view
 */
export function listOnScreen(groups, view) {
  const places = Math.max(Math.floor(PLACES_IN_ALL / groups.length), FEWEST_PLACES);
  if (isByPage(view)) return byPage(groups, view, { items: PAGES_AT_FIRST, places });
  const isOfOneKind = groups.every(([row]) => row.section === groups[0][0].section);
  return byTarget(groups, view, { items: isOfOneKind ? OF_ONE_KIND : OF_EACH_KIND, places });
}

/**
 * As in the whole document, places give way to the limit before findings do.
 * @param {Row[][]} groups
 * @param {View} view
 */
export function listOnPaper(groups, view) {
  let places = data.mostPrinted;
  while (places > FEWEST_PLACES && fitting(groups, places).length < groups.length) {
    places = Math.floor(places / 2);
  }
  const kept = fitting(groups, places);
  const list = (isByPage(view) ? byPage : byTarget)(kept, view, { items: kept.length, places });
  if (kept.length === groups.length) return list;
  const leftOut = counted(groups.length - kept.length, isByPage(view) ? "page" : "finding");
  const notice = `Left out past the limit of ${whole(data.mostPrinted)} rows: ${leftOut}.`;
  return [element("p", { class: "notice" }, notice), ...list];
}

/**
 * @param {Row[][]} groups
 * @param {number} places The most of each group.
 */
function fitting(groups, places) {
  let room = data.mostPrinted;
  return groups.filter((rows) => {
    room -= Math.min(rows.length, places);
    return room >= 0;
  });
}

/**
 * @param {View} view
 * @param {string | null} subject
 */
function listName({ find, group, page }, subject) {
  return ["findings", find, group, page, subject];
}

/**
 * @param {Row[][]} entries
 * @param {View} view
 * @param {First} first
 */
function byTarget(entries, view, first) {
  return grouped(entries, ([row]) => row.section).map((own) => kindSection(own, view, first));
}

/**
 * @param {Row[][]} entries Of one kind.
 * @param {View} view
 * @param {First} first
 */
function kindSection(entries, view, first) {
  const { section, entry } = entries[0][0];
  const share = `${whole(entries.length)} of ${counted(section.entries.length, section.severity)}`;
  const tally = element("span", { class: section.severity }, view.find ? share : section.tally);
  const list = element("ul", { class: "entries" });
  const name = listName(view, section.kind);
  const render = (/** @type {Row[]} */ own) => entryItem(own, view, first.places);
  return element(
    "section",
    {},
    element("h3", {}, `${section.heading} `, tally),
    element(
      "p",
      { class: "muted" },
      `${section.meaning} ${section.remark}`,
      entry.command && whereToLinkFrom(entry.command),
    ),
    list,
    paged(list, entries, { name, first: first.items, noun: "finding", render }),
  );
}

/**
 * @param {Row[]} rows Of one entry.
 * @param {View} view
 * @param {number} first
 */
function entryItem(rows, view, first) {
  const { section, entry } = rows[0];
  const places = section.isOfPages ? rows.filter((row) => row.page !== entry.subject) : rows;
  const name = listName(view, `${section.kind} ${entry.subject}`);
  const noun = section.isOfPages ? "page" : "place";
  return item(entryHeading(rows[0]), places, { name, first, noun, render: rowOfItsEntry });
}

/**
 * @param {Row[][]} pages
 * @param {View} view
 * @param {First} first
 */
function byPage(pages, view, first) {
  const list = element("ul", { class: "entries" });
  const render = (/** @type {Row[]} */ own) => {
    const { page } = own[0];
    const alone = view.page === null && viewLink({ page }, "Only this page");
    const heading = element("p", { class: "subject" }, pageToEdit(page), " ", alone);
    if (alone) alone.className = "alone";
    const name = listName(view, page);
    return item(heading, own, { name, first: first.places, noun: "place", render: rowOnItsPage });
  };
  const name = listName(view, null);
  return [list, paged(list, pages, { name, first: first.items, noun: "page", render })];
}

/**
 * @param {HTMLElement} heading
 * @param {Row[]} rows
 * @param {Paging<Row>} paging
 */
function item(heading, rows, paging) {
  if (rows.length === 0) return element("li", {}, heading);
  const list = element("ul", { class: "places" });
  return element("li", {}, heading, list, paged(list, rows, paging));
}
