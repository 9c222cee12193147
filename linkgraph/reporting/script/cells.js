// How a dot's value looks, in the table and in its details.

import { cellText } from "./columns.js";
import { muted, swatch } from "./dom.js";
import { graph } from "./graph.js";
import { clusters, groupingNamed } from "./groupings.js";
import { findingsLink, viewLink } from "./links.js";

/** @import { Child } from "./dom.js" */

/**
 * The name of a section, a community, a part or a folder selects its dots. A count of errors or
 * warnings lists them.
 * @param {Column} column
 * @param {number} dot
 * @returns {Child[]}
 */
export function cell(column, dot) {
  const text = cellText(column, dot);
  if (!text) return [muted("–")];
  if (column.severity && column.values[dot]) {
    return [findingsLink(graph.names[dot], column.severity, text)];
  }
  const grouping = groupingNamed(column.grouping);
  if (grouping === null) return [text];
  const { name, shade } = grouping.groups[grouping.codes[dot]];
  const link = viewLink({ q: null, by: grouping.key, only: name }, text);
  return [grouping === clusters && swatch(shade), link];
}
