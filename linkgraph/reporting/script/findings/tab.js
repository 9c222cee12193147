// The tab of findings. What its filters leave is listed, printed and saved.

import { saveCsv } from "../csv.js";
import { data } from "../data.js";
import { byId, element, fill } from "../dom.js";
import { viewLink } from "../links.js";
import { bindChoice, bindText, currentView, watch } from "../view.js";
import { counted, whole } from "../words.js";
import { asTable, groupsOf } from "./audit.js";
import { listOnPaper, listOnScreen } from "./list.js";

/**
 * @import { Key, View } from "../view.js"
 * @import { Row } from "./audit.js"
 */

/** @type {Key[]} */
const LIST_KEYS = ["find", "kind", "page", "group"];

const findingCount = data.sections.reduce((sum, { entries }) => sum + entries.length, 0);

export function startFindings() {
  const kinds = byId("kind", HTMLSelectElement);
  kinds.append(...kindOptions());
  bindChoice(kinds, "kind");
  bindChoice(byId("group", HTMLSelectElement), "group");
  bindText(byId("find", HTMLInputElement), "find");
  byId("save-findings", HTMLButtonElement).addEventListener("click", save);
  watch(LIST_KEYS, show);
  watch(["page"], (_, origin) => origin === "reader" && scrollTo(0, 0));
  addEventListener("beforeprint", setForPaper);
  addEventListener("afterprint", () => fill(byId("filtered-findings", HTMLElement)));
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
  const groups = groupsOf(view);
  const wayBack = view.page !== null && viewLink({ page: null }, "Show all pages");
  fill(byId("findings-count", HTMLElement), `${summaryOf(groups.flat(), view)} `, wayBack);
  fill(byId("findings-list", HTMLElement), ...listOnScreen(groups, view));
  byId("grouping", HTMLElement).hidden = view.page !== null;
}

/** The document has its own list of all findings. One that the reader changed replaces it. */
function setForPaper() {
  const view = currentView();
  const isChanged = LIST_KEYS.some((key) => view[key] !== null);
  byId("findings", HTMLElement).classList.toggle("is-changed", isChanged);
  if (!isChanged) return;
  const groups = groupsOf(view);
  const summary = element("p", {}, summaryOf(groups.flat(), view));
  fill(byId("filtered-findings", HTMLElement), summary, ...listOnPaper(groups, view));
}

function save() {
  const view = currentView();
  const ofThePage = view.page === null ? "" : `-${view.page.replace(/[^\p{L}\p{N}]+/gu, "-")}`;
  saveCsv(`findings${ofThePage}.csv`, asTable(groupsOf(view).flat()));
}

/**
 * @param {Row[]} rows
 * @param {View} view
 */
function summaryOf(rows, view) {
  const conditions = conditionsOf(view);
  if (rows.length === 0) return `No finding fits the filters${conditions}.`;
  const count = new Set(rows.map((row) => row.entry)).size;
  const all = counted(findingCount, "finding");
  const tally = count < findingCount ? `${whole(count)} of ${all}` : all;
  const places = counted(rows.length, "place");
  const pages = counted(new Set(rows.map((row) => row.page)).size, "page");
  const found = `${tally} in ${places} on ${pages}${conditions}`;
  return `${found}, errors first. Findings that have one cause count as one.`;
}

/**
 * Such as " (page: a.html; errors)". Paper has no fields to tell it.
 * @param {View} view
 */
function conditionsOf({ find, kind, page }) {
  const { heading } = data.sections.find((section) => section.kind === kind) ?? {};
  const isASeverity = data.sections.some((section) => section.severity === kind);
  const conditions = [
    page !== null && `page: ${page}`,
    isASeverity ? `${kind}s` : heading?.toLowerCase(),
    find?.trim() && `filter: “${find.trim()}”`,
  ].filter(Boolean);
  return conditions.length ? ` (${conditions.join("; ")})` : "";
}
