// The nodes, and the edges and routes between them.

import { data } from "./data.js";

/** @typedef {{node: number, weight: number | null, note: string}} Neighbour */

export const graph = data.graph;
export const dotCount = graph.dotsByName.length;

const { starts, targetGaps, weights, notes } = graph.edges;
const targets = new Int32Array(targetGaps);
for (let edge = 1; edge < targets.length; edge++) targets[edge] += targets[edge - 1];

const nodesByName = new Map(graph.names.map((name, node) => [name, node]));

export const isWeighted = weights.length > 0;
export const hasNegatives = weights.some((weight) => weight < 0);
const heaviest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
const shortest = weights.reduce((least, weight) => Math.min(least, weight || least), heaviest);

/**
 * From 0, to 1 for the closest tie of the graph.
 * @param {number} weight
 */
export function closenessOf(weight) {
  if (!graph.hasDistances) return Math.abs(weight) / (heaviest || 1);
  return weight > shortest ? shortest / weight : 1;
}

/** @param {string | null} name */
export function nodeNamed(name) {
  return name === null ? null : (nodesByName.get(name) ?? null);
}

/** @param {number} node */
export function isRedirect(node) {
  return node >= dotCount;
}

/** @param {number} node */
export function dotOf(node) {
  return isRedirect(node) ? graph.redirectTargets[node - dotCount] : node;
}

/**
 * The dot of the node that has this name.
 * @param {string | null} name
 */
export function dotNamed(name) {
  const node = nodeNamed(name);
  return node === null ? null : dotOf(node);
}

/** @param {number} node */
export function outgoing(node) {
  const found = [];
  for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
    found.push(neighbour(targets[edge], edge));
  }
  return found;
}

/** @param {number} node */
export function incoming(node) {
  return sourcesOf((target) => target === node);
}

/**
 * The pages that link to a dot only by way of a redirect.
 * @param {number} dot
 */
export function incomingThroughRedirects(dot) {
  if (!graph.redirectTargets.includes(dot)) return [];
  const known = new Set([dot, ...incoming(dot).map(({ node }) => node)]);
  const found = sourcesOf((target) => isRedirect(target) && dotOf(target) === dot);
  const others = found.filter(({ node }) => !isRedirect(node) && !known.has(node));
  return [...new Map(others.map((one) => [one.node, one])).values()];
}

/**
 * From the start, with the fewest steps. Null if there is none.
 * @param {number} node
 */
export function routeTo(node) {
  const route = [];
  for (let at = node; at >= 0; at = graph.parents[at]) route.push(at);
  return route.at(-1) === graph.start ? route.reverse() : null;
}

/**
 * One pass over a million edges takes milliseconds, so no index of them is kept.
 * @param {(target: number) => boolean} isWanted
 */
function sourcesOf(isWanted) {
  const found = [];
  for (let source = 0; source < graph.names.length; source++) {
    for (let edge = starts[source]; edge < starts[source + 1]; edge++) {
      if (isWanted(targets[edge])) found.push(neighbour(source, edge));
    }
  }
  return found;
}

/**
 * @param {number} node
 * @param {number} edge
 * @returns {Neighbour}
 */
function neighbour(node, edge) {
  return { node, weight: isWeighted ? weights[edge] : null, note: notes[edge] ?? "" };
}
