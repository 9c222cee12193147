// The values of the dots, and their order by any column.

import { data } from "./data.js";
import { dotCount, graph } from "./graph.js";
import { capitalized } from "./words.js";

/**
 * @import { View } from "./view.js"
 * @typedef {{column: Column, isDescending: boolean}} Sorting
 */

const NATURAL = new Intl.Collator("en", { numeric: true, sensitivity: "accent" });

/** @type {Column} */
export const nameColumn = {
  key: "id",
  heading: capitalized(graph.nouns.node),
  values: graph.names.slice(0, dotCount),
  texts: null,
  isNumeric: false,
  isInTable: true,
  isAttribute: false,
  grouping: null,
  severity: null,
};

const columnsByKey = new Map([nameColumn, ...data.columns].map((column) => [column.key, column]));

/** @type {Sorting} */
export const firstSorting = {
  column: columnsByKey.get(data.firstSorted) ?? nameColumn,
  isDescending: true,
};

/**
 * @param {Column} column
 * @param {number} dot
 */
export function cellText(column, dot) {
  return String((column.texts ?? column.values)[dot] ?? "");
}

/**
 * @param {View} view
 * @returns {Sorting}
 */
export function sortingOf({ sort, order }) {
  const column = sort === null ? undefined : columnsByKey.get(sort);
  return column ? { column, isDescending: order === "descending" } : firstSorting;
}

/** @type {Map<string, number[]>} */
const orders = new Map();

/**
 * Equal values go by name, and missing ones come last either way.
 * @param {Sorting} sorting
 */
export function dotsSortedBy({ column, isDescending }) {
  const key = `${isDescending} ${column.key}`;
  const order = orders.get(key) ?? sorted(column, isDescending);
  orders.set(key, order);
  return order;
}

/**
 * @param {Column} column
 * @param {boolean} isDescending
 */
function sorted(column, isDescending) {
  const byName = graph.dotsByName;
  if (column === nameColumn) return isDescending ? byName.toReversed() : byName;
  const numbers = column.isNumeric ? column.values.map(Number) : placesOfTexts(column.values);
  const sign = isDescending ? -1 : 1;
  const known = byName.filter((dot) => column.values[dot] !== null);
  const missing = byName.filter((dot) => column.values[dot] === null);
  return known.sort((one, other) => sign * (numbers[one] - numbers[other])).concat(missing);
}

/**
 * Comparing texts is slow, so only the distinct ones are sorted.
 * @param {Value[]} values
 */
function placesOfTexts(values) {
  const distinct = [...new Set(values.map(String))].sort(NATURAL.compare);
  const places = new Map(distinct.map((text, place) => [text, place]));
  return values.map((value) => places.get(String(value)) ?? 0);
}
