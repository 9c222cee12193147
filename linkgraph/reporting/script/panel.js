// Opening and closing the panel of details, without losing the reader's place.

import { detailsOf } from "./details.js";
import { button, byId, element, fill } from "./dom.js";
import { graph, nodeNamed } from "./graph.js";
import { currentView, go, watch } from "./view.js";

/** @import { Origin, View } from "./view.js" */

const panel = byId("details", HTMLElement);
const reportTitle = document.title;
/** @type {HTMLElement | null} What had the focus before the panel took it. */
let opener = null;

export function startPanel() {
  watch(["open"], show);
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || currentView().open === null) return;
    event.preventDefault();
    close();
  });
}

function close() {
  go({ open: null });
}

/**
 * @param {View} view
 * @param {Origin} origin
 */
function show({ open }, origin) {
  const focused = document.activeElement;
  const wasInside = panel.contains(focused);
  const isOnAControl = focused instanceof HTMLElement && focused !== document.body;
  if (isOnAControl && !wasInside) opener = focused;
  // After a reload, the chosen row stands in for the link that was followed.
  if (!opener?.isConnected) opener = document.querySelector("#nodes [aria-current] a");
  document.title = open === null ? reportTitle : `${open} – ${reportTitle}`;

  keepingInView(origin === "reader" ? opener : null, () => {
    panel.hidden = open === null;
    document.body.classList.toggle("has-details", open !== null);
    fill(panel, ...(open === null ? [] : contents(open)));
  });
  panel.scrollTop = 0;

  if (open === null) {
    const isFocusFree = wasInside || !isOnAControl;
    if (isFocusFree) opener?.focus({ preventScroll: true });
    return;
  }
  if (origin === "reader" && opener?.closest("#live-map, #selection")) {
    byId("canvas", HTMLElement).scrollIntoView({ block: "nearest" });
  }
  const isWanted = wasInside || origin === "reader";
  const keysMoveTheMap = focused instanceof HTMLCanvasElement;
  if (isWanted && !keysMoveTheMap) panel.querySelector("h2")?.focus();
}

/** @param {string} name */
function contents(name) {
  const node = nodeNamed(name);
  const title = (node !== null && graph.titles[node]) || name;
  const heading = element("h2", { id: "details-heading", tabindex: "-1" }, title || "(no name)");
  const top = element("div", { class: "top" }, heading, button("Close", close));
  if (node !== null) return [top, ...detailsOf(node)];
  return [top, element("p", {}, `This report has no such ${graph.nouns.node}.`)];
}

/**
 * The panel narrows the page, so the lines above what opened it wrap and push it away.
 * @param {HTMLElement | null} anchor
 * @param {() => void} change
 */
function keepingInView(anchor, change) {
  const before = anchor?.closest("main") && anchor.getBoundingClientRect();
  change();
  const wasInView = before?.height && before.bottom > 0 && before.top < innerHeight;
  if (!anchor || !wasInView) return;
  scrollBy(0, anchor.getBoundingClientRect().top - before.top);
  anchor.scrollIntoView({ block: "nearest" });
}
