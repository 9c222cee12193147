// The ways to divide the dots.

import { data } from "./data.js";
import { pagesByLabel } from "./findings/audit.js";
import { dotCount, graph, nodeNamed } from "./graph.js";

/** @import { View } from "./view.js" */

/** Those of the map: the sections, or else the communities. */
export const clusters = data.groupings[0];

/**
 * The group that a name on the map stands for.
 * @param {Area} area
 */
export function groupOf({ dot, isPart }) {
  const { key, groups, codes } = isPart ? data.groupings[1] : clusters;
  return { by: key, only: groups[codes[dot]].name };
}

/** @param {string | null} key */
export function groupingNamed(key) {
  return data.groupings.find((grouping) => grouping.key === key) ?? null;
}

/**
 * The one that colours the map.
 * @param {View} view
 */
export function coloringOf(view) {
  return groupingNamed(view.color) ?? clusters;
}

/**
 * Those that a reader can select: not an empty one, nor a shade of a scale.
 * @param {Grouping} grouping
 */
export function selectableGroups(grouping) {
  return grouping.groups.filter(({ name, count }) => name && count);
}

/**
 * @typedef {object} Choice Groups of one sort, of which a reader may select one.
 * @property {string} key
 * @property {string} title
 * @property {{name: string, count: number}[]} groups
 * @property {(name: string, dot: number) => boolean} has
 */

/** @type {Choice} It is no grouping, as a page may have findings of several kinds. */
const byFinding = {
  key: "finding",
  title: "Kind of finding",
  groups: [...pagesByLabel]
    .map(([name, pages]) => ({ name, count: [...pages].filter(isADot).length }))
    .filter(({ count }) => count),
  has: (name, dot) => pagesByLabel.get(name)?.has(graph.names[dot]) ?? false,
};

/** @type {Choice[]} The findings come first, or a long list of folders would bury them. */
export const choices = [
  byFinding,
  ...data.groupings.map((grouping) => ({
    key: grouping.key,
    title: grouping.title,
    groups: selectableGroups(grouping),
    has: (/** @type {string} */ name, /** @type {number} */ dot) =>
      grouping.groups[grouping.codes[dot]].name === name,
  })),
];

/** @param {string} name */
function isADot(name) {
  return (nodeNamed(name) ?? dotCount) < dotCount;
}
