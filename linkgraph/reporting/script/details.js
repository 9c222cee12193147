// All that the report knows of one node.

import { cell } from "./cells.js";
import { dotsSortedBy, firstSorting } from "./columns.js";
import { data } from "./data.js";
import { element, muted } from "./dom.js";
import { rowsOnPage } from "./findings/audit.js";
import { rowOnItsPage } from "./findings/rows.js";
import {
  dotOf,
  graph,
  incoming,
  incomingThroughRedirects,
  isRedirect,
  outgoing,
  routeTo,
} from "./graph.js";
import { fileOf, findingsLink, nodeLink, publishedAt, realPageLink, viewLink } from "./links.js";
import { addressNear } from "./map/camera.js";
import { paged } from "./paging.js";
import { currentView } from "./view.js";
import { capitalized, counted, weightText, whole } from "./words.js";

/**
 * @import { Child } from "./dom.js"
 * @import { Neighbour } from "./graph.js"
 */

const LISTED_AT_FIRST = 20;

const { nouns } = graph;
const standings = new Int32Array(graph.dotsByName.length);
for (const [place, dot] of dotsSortedBy(firstSorting).entries()) standings[dot] = place;

/**
 * @param {number} node
 * @returns {Child[]}
 */
export function detailsOf(node) {
  return [
    graph.titles[node] && element("p", { class: "muted" }, graph.names[node]),
    actions(node),
    isRedirect(node) ? element("p", {}, "It redirects to ", nodeLink(dotOf(node))) : values(node),
    findings(node),
    route(node),
    ...edges(node),
  ];
}

/** @param {number} node */
function actions(node) {
  const published = publishedAt(node);
  return element(
    "p",
    { class: "actions" },
    realPageLink(published, "Open the page ↗"),
    realPageLink(fileOf(node), published ? "Open its file ↗" : "Open the page ↗"),
    viewLink({ view: null, at: addressNear(dotOf(node)) }, "Zoom to it on the map"),
  );
}

/** @param {number} dot */
function values(dot) {
  const isSaidAbove = (/** @type {Column} */ column) => graph.isSite && column.key === "title";
  const known = data.columns.filter((column) => column.values[dot] !== null);
  const pairs = known
    .filter((column) => !isSaidAbove(column))
    .flatMap((column) => [
      element("dt", {}, column.heading),
      element("dd", {}, ...cell(column, dot)),
    ]);
  return element("dl", {}, ...pairs);
}

/** @param {number} node */
function findings(node) {
  const rows = rowsOnPage(graph.names[node]);
  if (rows.length === 0) return null;
  const heading = `To mend here (${counted(rows.length, "place")})`;
  const found = section(heading, "ul", rows, "place", rowOnItsPage);
  const link = findingsLink(graph.names[node], null, "List these alone, to print or save");
  found.firstElementChild?.after(element("p", { class: "actions" }, link));
  return found;
}

/** @param {number} node */
function route(node) {
  const steps = routeTo(node);
  if (steps === null) {
    return element("p", {}, "No route leads here from ", nodeLink(graph.start));
  }
  if (steps.length === 1) return element("p", {}, "This is the start of every route.");
  const heading = `Route from the start (${counted(steps.length - 1, nouns.step)})`;
  return section(heading, "ol", steps, nouns.step, (step) => element("li", {}, ...named(step)));
}

/** @param {number} node */
function edges(node) {
  if (!graph.isDirected) return [neighbours("Neighbours", outgoing(node))];
  const noun = `${capitalized(nouns.edge)}s`;
  const indirect = incomingThroughRedirects(node);
  return [
    neighbours(`${noun} in`, incoming(node)),
    indirect.length > 0 && neighbours(`${noun} in through a redirect`, indirect),
    neighbours(`${noun} out`, outgoing(node)),
  ];
}

/**
 * The closest ties first, and then the most prominent nodes.
 * @param {string} heading
 * @param {Neighbour[]} found
 */
function neighbours(heading, found) {
  const sign = graph.hasDistances ? 1 : -1;
  const size = (/** @type {Neighbour} */ { weight }) => sign * Math.abs(weight ?? 1);
  const standing = (/** @type {Neighbour} */ { node }) => standings[dotOf(node)];
  found.sort((one, other) => size(one) - size(other) || standing(one) - standing(other));
  return section(`${heading} (${whole(found.length)})`, "ul", found, nouns.edge, neighbour);
}

/** @param {Neighbour} one */
function neighbour({ node, weight, note }) {
  const noun = graph.hasDistances ? "distance" : "weight";
  return element(
    "li",
    {},
    weight !== null && element("span", { class: "weight" }, muted(`${noun} `), weightText(weight)),
    ...named(node),
    note && element("small", { class: "muted" }, note),
  );
}

/** @param {number} node */
function named(node) {
  const title = graph.isSite ? "" : graph.titles[node];
  return [nodeLink(node), isRedirect(node) && muted(" (a redirect)"), title && muted(` ${title}`)];
}

/**
 * @template Item
 * @param {string} heading
 * @param {"ul" | "ol"} tag
 * @param {Item[]} items
 * @param {string} noun
 * @param {(item: Item) => HTMLElement} render
 */
function section(heading, tag, items, noun, render) {
  const list = element(tag, tag === "ol" ? { start: "0" } : {});
  const name = ["details", currentView().open, heading];
  const more = paged(list, items, { name, first: LISTED_AT_FIRST, noun, render });
  return element("section", {}, element("h3", {}, heading), list, more);
}
