// The bar at the top: the tabs, the search and the menu of groups.

import { byId, element } from "./dom.js";
import { graph } from "./graph.js";
import { choices } from "./groupings.js";
import { leadTo } from "./links.js";
import { bestFirst, SELECTION_KEYS } from "./selection.js";
import { bindText, currentView, go, watch } from "./view.js";
import { shortened, whole } from "./words.js";

/** @import { View } from "./view.js" */

const FIRST_TAB = "overview";
const MOST_OPTIONS = 1000;
const LONGEST_OPTION = 70;

const tabs = [...byId("tabs", HTMLElement).querySelectorAll("a")];

export function startBar() {
  startTabs();
  startSearch();
  startGroups();
}

/** @param {View} view */
export function tabOf({ view }) {
  return view && tabs.some((tab) => tab.dataset.tab === view) ? view : FIRST_TAB;
}

function startTabs() {
  for (const tab of tabs) {
    leadTo(tab, { view: tab.dataset.tab === FIRST_TAB ? null : tab.dataset.tab });
  }
  watch(["view"], (view, origin) => {
    const name = tabOf(view);
    document.body.dataset.tab = name;
    for (const tab of tabs) tab.ariaCurrent = tab.dataset.tab === name ? "page" : null;
    if (origin === "reader") scrollTo(0, 0);
  });
}

function startSearch() {
  const search = byId("search", HTMLInputElement);
  bindText(search, "q");
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    const [first] = bestFirst(currentView());
    if (first !== undefined) go({ open: graph.names[first] });
  });
}

function startGroups() {
  const menu = byId("only", HTMLSelectElement);
  const unlisted = element("option", { hidden: "" });
  menu.append(element("option", {}, `All ${graph.nouns.node}s`), unlisted);
  for (const { key, title, groups } of choices) {
    const options = groups.slice(0, MOST_OPTIONS).map(({ name, count }) => {
      const label = `${shortened(name, LONGEST_OPTION)} (${whole(count)})`;
      return element("option", { "data-by": key, "data-only": name }, label);
    });
    if (options.length) menu.append(element("optgroup", { label: title }, ...options));
  }
  menu.addEventListener("change", () => {
    const { by = null, only = null } = menu.selectedOptions[0].dataset;
    go({ by, only });
  });
  watch(SELECTION_KEYS, ({ by, only }) => {
    const option = [...menu.options].find(
      ({ dataset }) => (dataset.by ?? null) === by && (dataset.only ?? null) === only,
    );
    unlisted.textContent = only;
    (option ?? unlisted).selected = true;
  });
}
