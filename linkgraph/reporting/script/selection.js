// The dots that the search and the chosen group leave. The map and the table both show these.

import { cellText, dotsSortedBy, sortingOf } from "./columns.js";
import { data } from "./data.js";
import { dotCount, dotOf, graph } from "./graph.js";
import { choices } from "./groupings.js";
import { matcherFor, pathOf, rooted, searchable } from "./search.js";
import { counted, whole } from "./words.js";

/**
 * @import { Key, View } from "./view.js"
 * @typedef {object} Selection
 * @property {Uint8Array} has For each dot, 1 if it is selected.
 * @property {number} count
 * @property {string} conditions Such as "search: “soil”; folder: guide/". Empty if all are selected.
 */

/** @type {Key[]} */
export const SELECTION_KEYS = ["q", "by", "only"];

// A page's other texts are its canonical address and the like, which would match by accident.
const searched = data.columns.filter(
  (column) => column.isAttribute && column.texts === null && (column.isInTable || !graph.isSite),
);
const texts = Array.from({ length: dotCount }, (_, dot) => {
  const attributes = searched.map((column) => cellText(column, dot));
  return searchable([rooted(graph.names[dot]), graph.titles[dot], ...attributes].join(" "));
});
for (let redirect = dotCount; redirect < graph.names.length; redirect++) {
  texts[dotOf(redirect)] += searchable(` ${rooted(graph.names[redirect])}`);
}

/** @type {{key: string, selection: Selection} | null} */
let last = null;

/** @param {View} view */
export function selectionOf(view) {
  const key = JSON.stringify(SELECTION_KEYS.map((name) => view[name]));
  if (last?.key !== key) last = { key, selection: selected(view) };
  return last.selection;
}

/**
 * The selected dots, in the order of the table.
 * @param {View} view
 */
export function selectedDots(view) {
  const { has } = selectionOf(view);
  return dotsSortedBy(sortingOf(view)).filter((dot) => has[dot]);
}

/**
 * Likewise, but a dot whose whole name, address or title was searched for comes first.
 * @param {View} view
 */
export function bestFirst(view) {
  const dots = selectedDots(view);
  const wanted = searchable(withoutFragment(view.q)).trim();
  if (!wanted) return dots;
  const { has } = selectionOf(view);
  const path = pathOf(wanted).replace(/^\//, "");
  const names = [wanted, path, `${path}.html`, `${path}index.html`];
  // Accents may double a text's length. A longer one need not be folded, which is slow.
  const firstWith = (/** @type {string[]} */ among, /** @type {string} */ sought) =>
    among.findIndex(
      (text, node) =>
        has[dotOf(node)] && text.length <= 2 * sought.length && searchable(text) === sought,
    );
  const isAPath = graph.isSite && wanted.includes("/");
  const found = (isAPath ? names : [wanted]).map((name) => firstWith(graph.names, name));
  const node = [...found, firstWith(graph.titles, wanted)].find((one) => one >= 0);
  return node === undefined ? dots : [dotOf(node), ...dots.filter((dot) => dot !== dotOf(node))];
}

/**
 * A pasted address may lead to a heading of its page.
 * @param {string | null} query
 */
function withoutFragment(query) {
  return graph.isSite ? (query ?? "").replace(/(\/|\.html|\/[\w.-]+)#\S*/, "$1") : (query ?? "");
}

/**
 * Such as "12 of 692 pages (search: “soil”)".
 * @param {Selection} selection
 */
export function tallyOf({ count, conditions }) {
  const all = counted(dotCount, graph.nouns.node);
  return conditions ? `${whole(count)} of ${all} (${conditions})` : all;
}

/**
 * @param {View} view
 * @returns {Selection}
 */
function selected({ q, by, only }) {
  const matches = matcherFor(withoutFragment(q));
  const choice = only === null ? null : choices.find(({ key }) => key === by);
  const has = new Uint8Array(dotCount).map((_, dot) => {
    const isInGroup = !choice || choice.has(only ?? "", dot);
    return Number(isInGroup && matches(texts[dot]));
  });
  const conditions = [];
  if (q?.trim()) conditions.push(`search: “${q.trim()}”`);
  if (choice) conditions.push(`${choice.title.toLowerCase()}: ${only}`);
  return { has, count: has.reduce((sum, one) => sum + one, 0), conditions: conditions.join("; ") };
}
