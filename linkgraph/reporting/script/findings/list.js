// The tab of findings: its filters, and its list by target or by the page to edit.

import { saveCsv } from "../csv.js";
import { data } from "../data.js";
import { byId, element, fill } from "../dom.js";
import { paged } from "../paging.js";
import { bindChoice, bindText, currentView, watch } from "../view.js";
import { counted, whole } from "../words.js";
import { asTable, filteredRows, grouped, inEditingOrder, isError } from "./audit.js";
import { entryHeading, pageToEdit, rowOfItsEntry, rowOnItsPage, whereToLinkFrom } from "./rows.js";

/**
 * @import { Paging } from "../paging.js"
 * @import { View } from "../view.js"
 * @import { Row } from "./audit.js"
 */

// Among several kinds, a long first one would bury the others.
const OF_ONE_KIND = 100;
const OF_EACH_KIND = 25;
const PAGES_AT_FIRST = 50;
// A few findings can each show many of their places.
const FEWEST_PLACES = 5;
const PLACES_IN_ALL = 100;

const findingCount = data.sections.reduce((sum, { entries }) => sum + entries.length, 0);

export function startFindings() {
  const kinds = byId("kind", HTMLSelectElement);
  kinds.append(...kindOptions());
  bindChoice(kinds, "kind");
  bindChoice(byId("group", HTMLSelectElement), "group");
  bindText(byId("find", HTMLInputElement), "find");
  byId("save-findings", HTMLButtonElement).addEventListener("click", () => {
    saveCsv("findings.csv", asTable(filteredRows(currentView())));
  });
  watch(["find", "kind", "group"], show);
}

function kindOptions() {
  const options = [element("option", { value: "" }, "All findings")];
  for (const severity of new Set(data.sections.map((section) => section.severity))) {
    options.push(element("option", { value: severity }, `All ${severity}s`));
    for (const { kind, heading, entries } of data.sections.filter((s) => s.severity === severity)) {
      options.push(element("option", { value: kind }, `${heading} (${whole(entries.length)})`));
    }
  }
  return options;
}

/** @param {View} view */
function show(view) {
  const rows = filteredRows(view).filter((row) => row.isListed);
  const count = new Set(rows.map((row) => row.entry)).size;
  const all = counted(findingCount, "finding");
  const tally = count < findingCount ? `${whole(count)} of ${all}` : all;
  const pages = counted(new Set(rows.map((row) => row.page)).size, "page");
  const sentence = count
    ? `${tally} on ${pages}, errors first. Findings that have one cause count as one.`
    : "No finding fits the filters.";
  fill(byId("findings-count", HTMLElement), sentence);
  const contents = view.group === "page" ? byPage(rows) : byTarget(rows, count);
  fill(byId("findings-list", HTMLElement), ...contents);
}

/**
 * @param {Row[]} rows
 * @param {number} entryCount
 */
function byTarget(rows, entryCount) {
  const kinds = grouped(rows, (row) => row.section);
  const entries = kinds.length > 1 ? OF_EACH_KIND : OF_ONE_KIND;
  const places = placesForEach(entryCount);
  return kinds.map((ofKind) => kindSection(ofKind, { entries, places }));
}

/** @param {string | null} subject */
function listName(subject) {
  const { find, group } = currentView();
  return ["findings", find, group, subject];
}

/** @param {number} itemCount */
function placesForEach(itemCount) {
  return Math.max(Math.floor(PLACES_IN_ALL / itemCount), FEWEST_PLACES);
}

/**
 * @param {Row[]} rows
 * @param {{entries: number, places: number}} first How many of each to show at first.
 */
function kindSection(rows, first) {
  const { section, entry } = rows[0];
  const entries = grouped(rows, (row) => row.entry);
  const share = `${whole(entries.length)} of ${counted(section.entries.length, section.severity)}`;
  const words = currentView().find ? share : section.tally;
  const tally = element("span", { class: section.severity }, words);
  const list = element("ul", { class: "entries" });
  const render = (/** @type {Row[]} */ own) => entryItem(own, first.places);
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
    paged(list, entries, {
      name: listName(section.kind),
      first: first.entries,
      noun: "finding",
      render,
    }),
  );
}

/**
 * @param {Row[]} rows Of one entry.
 * @param {number} first
 */
function entryItem(rows, first) {
  const { section, entry } = rows[0];
  const places = section.isOfPages ? rows.filter((row) => row.page !== entry.subject) : rows;
  const name = listName(`${section.kind} ${entry.subject}`);
  const noun = section.isOfPages ? "page" : "place";
  return item(entryHeading(rows[0]), places, { name, first, noun, render: rowOfItsEntry });
}

/** @param {Row[]} rows */
function byPage(rows) {
  const pages = grouped(rows, (row) => row.page).map((own) => ({
    own,
    errors: own.filter(isError).length,
  }));
  pages.sort((one, other) => other.errors - one.errors || other.own.length - one.own.length);
  const list = element("ul", { class: "entries" });
  const render = (/** @type {{own: Row[]}} */ { own }) => {
    const heading = element("p", { class: "subject" }, pageToEdit(own[0].page));
    const name = listName(own[0].page);
    const paging = {
      name,
      first: placesForEach(pages.length),
      noun: "place",
      render: rowOnItsPage,
    };
    return item(heading, own.sort(inEditingOrder), paging);
  };
  return [
    list,
    paged(list, pages, { name: listName(null), first: PAGES_AT_FIRST, noun: "page", render }),
  ];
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
