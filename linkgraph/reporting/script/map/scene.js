// What the map shows for a view, before a camera places it.

import { data } from "../data.js";
import {
  dotCount,
  dotOf,
  graph,
  incoming,
  incomingThroughRedirects,
  nodeNamed,
  outgoing,
  routeTo,
} from "../graph.js";
import { coloringOf } from "../groupings.js";
import { selectionOf } from "../selection.js";

/**
 * @import { View } from "../view.js"
 *
 * @typedef {object} Line Between two dots.
 * @property {number} source
 * @property {number} target
 * @property {number | null} weight
 * @property {boolean} [isMutual] Whether it has an arrow at both ends.
 * @property {boolean} [isFaint]
 * @property {boolean} [isBent] To keep clear of the line that returns.
 *
 * @typedef {object} Focus The chosen dot and its ties.
 * @property {number} dot
 * @property {Line[]} linesIn
 * @property {Line[]} linesOut In an undirected graph, all of them.
 * @property {Line[]} route
 *
 * @typedef {object} Scene
 * @property {Grouping} grouping It colours the dots.
 * @property {Uint8Array | null} isLit The dots that stand out, or null if none is dimmed.
 * @property {Line[]} lines
 * @property {Focus | null} focus
 */

const MOST_LINES_AMONG_LIT_DOTS = 3000;

const usualLines = readLines();

/**
 * @param {View} view
 * @returns {Scene}
 */
export function sceneOf(view) {
  const grouping = coloringOf(view);
  const { has, conditions } = selectionOf(view);
  const node = nodeNamed(view.open);
  if (node !== null) {
    const focus = focusOn(node);
    const lines = usualLines.filter(
      (line) => line.source !== focus.dot && line.target !== focus.dot,
    );
    const isLit = tiedTo(focus).map((isTied, dot) => (conditions ? isTied | has[dot] : isTied));
    return { grouping, isLit, lines: ifFew(lines), focus };
  }
  if (!conditions) return { grouping, isLit: null, lines: usualLines, focus: null };
  const lines = usualLines.filter(({ source, target }) => has[source] && has[target]);
  return { grouping, isLit: has, lines: ifFew(lines), focus: null };
}

/**
 * More lines would hide what the reader picked out.
 * @param {Line[]} lines
 */
function ifFew(lines) {
  return lines.length <= MOST_LINES_AMONG_LIT_DOTS ? lines : [];
}

function readLines() {
  const { sources, targets, weights, isMutual, isFaint, hasArrows } = data.map.lines;
  const lines = sources.map((source, line) => ({
    source,
    target: targets[line],
    weight: weights[line] ?? null,
    isMutual: isMutual[line],
    isFaint: isFaint[line],
  }));
  if (hasArrows) bendThoseThatReturn(lines);
  return lines;
}

/** @param {Line[]} lines */
function bendThoseThatReturn(lines) {
  const pairs = new Set(lines.map(({ source, target }) => source * dotCount + target));
  for (const line of lines) line.isBent = pairs.has(line.target * dotCount + line.source);
}

/**
 * @param {number} chosen A dot or a redirect.
 * @returns {Focus}
 */
function focusOn(chosen) {
  const dot = dotOf(chosen);
  const sources = graph.isDirected
    ? [...incoming(chosen), ...incomingThroughRedirects(chosen)]
    : [];
  const linesIn = sources
    .map(({ node, weight }) => ({ source: dotOf(node), target: dot, weight }))
    .filter(({ source }) => source !== dot);
  const linesOut = outgoing(chosen)
    .filter(({ node }) => node === chosen || dotOf(node) !== dot)
    .map(({ node, weight }) => ({ source: dot, target: dotOf(node), weight }));
  bendThoseThatReturn([...linesIn, ...linesOut]);

  const stops = routeTo(chosen) ?? [];
  const route = stops
    .slice(1)
    .map((stop, step) => lineOf(stops[step], stop))
    .filter(({ source, target }) => source !== target);
  return { dot, linesIn, linesOut, route };
}

/**
 * @param {number} source
 * @param {number} target
 * @returns {Line}
 */
function lineOf(source, target) {
  const weight = outgoing(source).find(({ node }) => node === target)?.weight ?? null;
  return { source: dotOf(source), target: dotOf(target), weight };
}

/** @param {Focus} focus */
function tiedTo({ dot, linesIn, linesOut, route }) {
  const isTied = new Uint8Array(dotCount);
  isTied[dot] = 1;
  for (const { source, target } of [...linesIn, ...linesOut, ...route]) {
    isTied[source] = 1;
    isTied[target] = 1;
  }
  return isTied;
}
