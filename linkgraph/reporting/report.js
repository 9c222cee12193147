"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const [nodeNoun, edgeNoun, stepNoun] = data.nouns;
const ROWS_AT_ONCE = 100;
const LINKS_AT_ONCE = 50;

const outgoing = data.gaps.map((gaps) => {
  let target = 0;
  return gaps.map((gap) => (target += gap));
});
const incoming = outgoing.map(() => []);
outgoing.forEach((targets, source) => targets.forEach((target) => incoming[target].push(source)));
const searchable = data.names.map((name, node) => `${name} ${data.titles[node]}`.toLowerCase());
const namePlace = [];
data.byName.forEach((node, place) => (namePlace[node] = place));

const sortKeys = {
  name: (node) => namePlace[node],
  cluster: (node) => data.cluster[node],
  depth: (node) => (data.depth[node] < 0 ? data.depth.length : data.depth[node]),
  in: (node) => incoming[node].length,
  out: (node) => outgoing[node].length,
  rank: (node) => data.rank[node],
};
const view = { key: null, descending: false, order: [], keep: null, rows: ROWS_AT_ONCE };
const find = (selector) => document.querySelector(selector);
const [search, clear, more, details] = ["#search", "#clear", "#more", "#details"].map(find);
let opener = null;

// Text goes into the page as text nodes alone, never as markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function nodeLink(node) {
  const link = element("button", { className: "link" }, data.names[node]);
  link.dataset.node = node;
  return link;
}

function clusterLabel(node) {
  const cluster = data.cluster[node];
  const swatch = element("span", { className: "swatch" });
  swatch.style.background = data.colors[cluster % data.colors.length];
  return [swatch, data.clusterNames[cluster]];
}

function row(node) {
  const title = element("span", { className: "aside" }, data.titles[node]);
  const figures = [
    data.depth[node] < 0 ? "–" : number(data.depth[node]),
    number(incoming[node].length),
    number(outgoing[node].length),
    data.rank[node].toPrecision(3),
  ];
  const made = element(
    "tr",
    {},
    element("td", {}, nodeLink(node), title),
    element("td", {}, ...clusterLabel(node)),
    ...figures.map((figure) => element("td", { className: "number" }, figure)),
  );
  made.dataset.node = node;
  return made;
}

function showTable(rows = ROWS_AT_ONCE) {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = view.order.filter(
    (node) => (!view.keep || view.keep(node)) && words.every((w) => searchable[node].includes(w)),
  );
  view.rows = rows;
  find("tbody").replaceChildren(...found.slice(0, rows).map(row));
  more.hidden = found.length <= rows;
  find("#count").textContent =
    (more.hidden ? "" : `The first ${number(rows)} of `) + counted(found.length, nodeNoun);
}

function sortBy(key) {
  view.descending = view.key === key ? !view.descending : ["in", "out", "rank"].includes(key);
  view.key = key;
  const [value, sign] = [sortKeys[key], view.descending ? -1 : 1];
  view.order = [...data.byName].sort((a, b) => sign * (value(a) - value(b)));
  find("th[aria-sort]")?.removeAttribute("aria-sort");
  find(`th.${key}`).setAttribute("aria-sort", view.descending ? "descending" : "ascending");
  showTable();
}

function showOnly(label, keep) {
  view.keep = keep;
  search.value = "";
  Object.assign(clear, { textContent: label, hidden: !keep, title: "Show all again" });
  showTable();
  find("#pages").scrollIntoView();
  find("#pages h2").focus();
}

function linkList(heading, nodes) {
  const best = [...nodes].sort((a, b) => data.rank[b] - data.rank[a]);
  const list = element("ul", {});
  const rest = element("button", { className: "link" });
  function extend(count) {
    const shown = list.children.length;
    list.append(...best.slice(shown, shown + count).map((n) => element("li", {}, nodeLink(n))));
    rest.textContent = `and ${number(best.length - list.children.length)} more`;
    rest.hidden = best.length === list.children.length;
  }
  rest.onclick = () => extend(20 * LINKS_AT_ONCE);
  extend(LINKS_AT_ONCE);
  return element("section", {}, element("h3", {}, `${heading} (${number(best.length)})`), list, rest);
}

function route(node) {
  if (data.depth[node] < 0) return element("h3", {}, "No route from the start");
  const steps = [];
  for (let at = node; at >= 0; at = data.parent[at]) steps.push(at);
  const list = element("ol", { start: 0, className: "route" });
  steps.reverse().forEach((step) => list.append(element("li", {}, nodeLink(step))));
  const heading = `Route from the start (${counted(data.depth[node], stepNoun)})`;
  return element("section", {}, element("h3", {}, heading), list);
}

function findingsOf(node) {
  const list = element("ul", {});
  for (const [kind, subjects] of Object.entries(data.findings)) {
    for (const [subject, nodes] of subjects) {
      if (nodes.includes(node)) list.append(element("li", {}, subject ? `${kind}: ${subject}` : kind));
    }
  }
  return list.children.length ? [element("h3", {}, "Findings"), list] : [];
}

function showNode(node) {
  if (!details.contains(document.activeElement)) opener = document.activeElement;
  const edges = edgeNoun[0].toUpperCase() + edgeNoun.slice(1) + "s";
  const lists = data.directed
    ? [linkList(`${edges} in`, incoming[node]), linkList(`${edges} out`, outgoing[node])]
    : [linkList("Neighbours", outgoing[node])];
  details.replaceChildren(
    element("button", { onclick: closeDetails }, "Close"),
    element("h2", {}, data.names[node]),
    element("p", {}, data.titles[node]),
    element("p", { className: "aside" }, ...clusterLabel(node)),
    ...findingsOf(node),
    route(node),
    ...lists,
  );
  details.hidden = false;
  details.scrollTop = 0;
  details.focus();
}

function closeDetails() {
  details.hidden = true;
  opener?.focus();
}

function activate(target) {
  const chosen = target.closest("[data-node], [data-cluster], [data-kind], [data-sort]");
  const { node, cluster, kind, sort } = chosen?.dataset ?? {};
  if (node) showNode(Number(node));
  if (sort) sortBy(sort);
  if (cluster) showOnly(data.clusterNames[cluster], (n) => data.cluster[n] === Number(cluster));
  if (kind) {
    const nodes = new Set(data.findings[kind].flatMap(([, holders]) => holders));
    showOnly(kind, (n) => nodes.has(n));
  }
}

// A figure's marks are in the order of the clusters or of the nodes.
for (const box of document.querySelectorAll("figure .node")) {
  const place = box.dataset.place;
  const isCluster = box.closest("figure").dataset.boxes === "clusters";
  box.dataset[isCluster ? "cluster" : "node"] = place;
  box.setAttribute("tabindex", 0);
  box.setAttribute("role", "button");
  box.setAttribute("aria-label", (isCluster ? data.clusterNames : data.names)[place]);
}
document.addEventListener("click", (event) => activate(event.target));
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !details.hidden) closeDetails();
  if (["Enter", " "].includes(event.key) && event.target.matches(".node")) {
    event.preventDefault();
    activate(event.target);
  }
});
addEventListener("beforeprint", () => {
  document.querySelectorAll("details").forEach((folded) => (folded.open = true));
});
search.addEventListener("input", () => showTable());
clear.addEventListener("click", () => showOnly("", null));
more.addEventListener("click", () => showTable(view.rows + 5 * ROWS_AT_ONCE));
sortBy("rank");
