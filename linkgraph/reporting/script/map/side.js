// Beside the map: what its lines and colours mean, and the best of the selected dots.

import { byId, element, fill, muted, swatch } from "../dom.js";
import { graph, hasNegatives, isWeighted, nodeNamed } from "../graph.js";
import { coloringOf, selectableGroups } from "../groupings.js";
import { nodeLink, viewLink } from "../links.js";
import { paged } from "../paging.js";
import { bestFirst, SELECTION_KEYS, selectionOf, tallyOf } from "../selection.js";
import { currentView, go, watch } from "../view.js";
import { whole } from "../words.js";
import { addressAround } from "./camera.js";

/** @import { View } from "../view.js" */

const MATCHES_LISTED = 6;
const GROUPS_AT_FIRST = 40;

const legend = byId("legend", HTMLElement);
const matches = byId("matches", HTMLElement);

export function startSide() {
  watch(["open"], showLineKey);
  watch([...SELECTION_KEYS, "sort", "order"], showMatches);
  watch(SELECTION_KEYS, (_, origin) => {
    // The search stays at the top of the screen, however far the map has scrolled away.
    const isFromAfar = origin === "reader" && !legend.contains(document.activeElement);
    if (isFromAfar && matches.hasChildNodes()) matches.scrollIntoView({ block: "nearest" });
  });
  watch(["color"], showLegend);
  watch(["by", "only"], markTheSelectedGroup);
}

/** @param {View} view */
function showLineKey({ open }) {
  const edges = `${graph.nouns.edge}s`;
  const keys = [];
  if (nodeNamed(open) !== null) {
    if (graph.isDirected) keys.push(["in", `${edges} in`], ["out", `${edges} out`]);
    else keys.push(["out", `its ${edges}`]);
    keys.push(["route", "route from the start"]);
  }
  if (isWeighted) keys.push(["heavy", graph.hasDistances ? "wider is nearer" : "wider is heavier"]);
  if (hasNegatives) keys.push(["negative", "negative"]);
  const samples = keys.map(([kind, words]) => element("span", { class: `sample ${kind}` }, words));
  fill(byId("line-key", HTMLElement), ...samples);
}

/** @param {View} view */
function showMatches(view) {
  const selection = selectionOf(view);
  if (!selection.conditions) {
    fill(matches);
    return;
  }
  const dots = bestFirst(view);
  const items = dots.slice(0, MATCHES_LISTED).map((dot) => element("li", {}, nodeLink(dot)));
  const actions = element(
    "p",
    { class: "actions" },
    dots.length > 0 && viewLink({ view: "table" }, "List them"),
    dots.length > 0 && viewLink({ at: addressAround(dots) }, "Zoom to them"),
    viewLink({ q: null, by: null, only: null }, "Show all"),
  );
  fill(matches, element("p", {}, tallyOf(selection)), element("ul", {}, ...items), actions);
}

/** @param {View} view */
function showLegend(view) {
  const grouping = coloringOf(view);
  const groups = selectableGroups(grouping);
  const list = element("ul", { "aria-label": grouping.title });
  const more = paged(list, groups, {
    name: ["legend", grouping.key],
    first: GROUPS_AT_FIRST,
    noun: "group",
    render: (group) => legendItem(grouping, group),
    onShown: () => markTheSelectedGroup(currentView()),
  });
  fill(legend, element("h3", {}, grouping.bar?.title ?? grouping.title), bar(grouping), list, more);
  markTheSelectedGroup(view);
}

/**
 * Pressing it selects the group, and pressing it again all.
 * @param {Grouping} grouping
 * @param {Group} group
 */
function legendItem({ key }, { name, count, shade }) {
  const attributes = { type: "button", "data-by": key, "data-only": name };
  const label = element("span", {}, name);
  const toggle = element("button", attributes, swatch(shade), label, " ", muted(whole(count)));
  toggle.addEventListener("click", () => {
    go(toggle.ariaPressed === "true" ? { by: null, only: null } : { by: key, only: name });
  });
  return element("li", {}, toggle);
}

/** @param {View} view */
function markTheSelectedGroup({ by, only }) {
  for (const toggle of legend.querySelectorAll("li button")) {
    const { dataset } = /** @type {HTMLElement} */ (toggle);
    toggle.ariaPressed = String(dataset.by === by && dataset.only === only);
  }
}

/** @param {Grouping} grouping */
function bar({ bar: scale }) {
  if (scale === null) return null;
  const ramp = (/** @type {keyof Shade} */ mode) =>
    `linear-gradient(to right, ${scale.shades.map((shade) => shade[mode]).join(", ")})`;
  const colors = swatch({ light: ramp("light"), dark: ramp("dark") });
  return element("p", { class: "scale" }, scale.low, colors, scale.high);
}
