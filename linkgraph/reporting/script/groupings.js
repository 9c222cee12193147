// The ways to divide the dots.

import { data } from "./data.js";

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
