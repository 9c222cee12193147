// The table of the selected dots.

import { tabOf } from "./bar.js";
import { cell } from "./cells.js";
import { nameColumn, sortingOf } from "./columns.js";
import { saveCsv } from "./csv.js";
import { data } from "./data.js";
import { button, byId, element, fill, muted } from "./dom.js";
import { dotNamed, graph } from "./graph.js";
import { pageLink } from "./links.js";
import { paged } from "./paging.js";
import { SELECTION_KEYS, selectedDots, selectionOf, tallyOf } from "./selection.js";
import { currentView, go, watch } from "./view.js";
import { whole } from "./words.js";

/** @import { Key, Origin, View } from "./view.js" */

/** @type {Key[]} */
const ROW_KEYS = [...SELECTION_KEYS, "sort", "order"];
const ROWS_AT_FIRST = 100;
const ROWS_ON_A_SCREEN = 20;
// The table grows to show the chosen row if it is among these. A later one is put at the top.
const MOST_ROWS_UNASKED = 1000;

const table = byId("nodes", HTMLTableElement);
const body = table.tBodies[0];
const headings = [...table.rows[0].cells];
const valueColumns = data.columns.filter((column) => column.isInTable);
const parts = data.columns.find((column) => column.grouping === "part");
const columns = [nameColumn, ...valueColumns];
let areRowsStale = true;

export function startTable() {
  for (const [place, column] of columns.entries()) {
    fill(
      headings[place],
      button(column.heading, () => sortBy(column)),
    );
  }
  byId("save-table", HTMLButtonElement).addEventListener("click", save);
  watch(ROW_KEYS, (view, origin) => {
    areRowsStale = true;
    const isPastTheTop = tabOf(view) === "table" && table.getBoundingClientRect().top < 0;
    if (origin === "reader" && isPastTheTop) scrollTo(0, 0);
  });
  watch([...ROW_KEYS, "open", "view"], (view, origin) => {
    if (tabOf(view) === "table") update(view, origin);
  });
  watch(["view"], (view, origin) => {
    if (tabOf(view) !== "table" || origin === "history") return;
    body.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  });
  addEventListener("beforeprint", setForPaper);
}

/** Paper has no button for more, so it gets all the rows that a filter leaves. */
function setForPaper() {
  const view = currentView();
  const { conditions, count } = selectionOf(view);
  const wanted = conditions ? Math.min(count, data.mostPrinted) : 0;
  areRowsStale ||= body.rows.length < wanted;
  update(view, "load", wanted);
}

/**
 * Rows that still hold stay, and so does the focus on one of them.
 * @param {View} view
 * @param {Origin} origin
 */
function update(view, origin, fewestRows = 0) {
  if (areRowsStale) showRows(view, origin, fewestRows);
  areRowsStale = false;
  markTheChosenRow(view);
}

/** @param {Column} column */
function sortBy(column) {
  const now = sortingOf(currentView());
  const startsAtTheLargest = column.isNumeric && column.key !== "depth";
  const isDescending = now.column === column ? !now.isDescending : startsAtTheLargest;
  go({ sort: column.key, order: isDescending ? "descending" : "ascending" });
}

/**
 * @param {View} view
 * @param {Origin} origin
 * @param {number} fewestRows
 */
function showRows(view, origin, fewestRows) {
  const { column, isDescending } = sortingOf(view);
  for (const heading of headings) heading.ariaSort = null;
  const sortedHeading = headings[columns.indexOf(column)];
  if (sortedHeading) sortedHeading.ariaSort = isDescending ? "descending" : "ascending";

  const dots = selectedDots(view);
  const rowsToTheChosen = dots.indexOf(dotNamed(view.open) ?? -1) + 1;
  const pastTheChosen =
    rowsToTheChosen <= MOST_ROWS_UNASKED ? rowsToTheChosen + ROWS_ON_A_SCREEN : 0;
  const isTyping = origin === "reader" && document.activeElement instanceof HTMLInputElement;
  body.replaceChildren();
  const more = paged(body, dots, {
    name: ["table", ...ROW_KEYS.map((key) => view[key])],
    first: Math.max(ROWS_AT_FIRST, pastTheChosen, fewestRows),
    urgent: isTyping ? ROWS_ON_A_SCREEN : undefined,
    noun: "row",
    render: row,
    onShown: (shown) => {
      const rest = shown < dots.length ? ` The first ${whole(shown)} are listed.` : "";
      const sentence = `${tallyOf(selectionOf(view))}, by ${column.heading}.${rest}`;
      fill(byId("table-count", HTMLElement), sentence);
    },
  });
  fill(byId("more-rows", HTMLElement), more);
}

/** @param {View} view */
function markTheChosenRow(view) {
  body.querySelector(".out-of-turn")?.remove();
  body.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const dot = dotNamed(view.open);
  if (dot === null || !selectionOf(view).has[dot]) return;
  let chosen = body.querySelector(`[data-dot="${dot}"]`);
  if (chosen === null) {
    const place = selectedDots(view).indexOf(dot) + 1;
    chosen = row(dot);
    chosen.classList.add("out-of-turn");
    chosen.firstElementChild?.append(muted(`Row ${whole(place)}, shown here because it is open`));
    body.prepend(chosen);
  }
  chosen.ariaCurrent = "true";
}

/** @param {number} dot */
function row(dot) {
  const title = graph.titles[dot];
  const name = element("th", { scope: "row" }, pageLink(graph.names[dot]), title && muted(title));
  const cells = valueColumns.map((column) => {
    const kind = column.isNumeric ? "number" : "";
    const attributes = { class: kind, "data-heading": column.heading };
    const part = column.grouping === "community" && partOf(dot);
    return element("td", attributes, ...cell(column, dot), part);
  });
  return element("tr", { "data-dot": String(dot) }, name, ...cells);
}

/** @param {number} dot */
function partOf(dot) {
  return parts?.values[dot] ? element("small", {}, ...cell(parts, dot)) : null;
}

function save() {
  const all = [nameColumn, ...data.columns];
  const rows = selectedDots(currentView()).map((dot) => all.map((column) => column.values[dot]));
  saveCsv(`${graph.nouns.node}s.csv`, [all.map((column) => column.key), ...rows]);
}
