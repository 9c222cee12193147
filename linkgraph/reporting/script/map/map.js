// The map: it ties the view, the camera and the reader's gestures to the canvas.

import { data } from "../data.js";
import { byId, element, fill, muted } from "../dom.js";
import { dotNamed, graph } from "../graph.js";
import { groupOf } from "../groupings.js";
import { SELECTION_KEYS } from "../selection.js";
import { adjust, bindChoice, currentView, go, watch } from "../view.js";
import { counted } from "../words.js";
import { Camera } from "./camera.js";
import { dotAt } from "./dots.js";
import { listenTo, MOVES, ZOOM_STEP } from "./gestures.js";
import { nameAt } from "./lettering.js";
import { easelOn, paint } from "./paint.js";
import { sceneOf } from "./scene.js";
import { startSide } from "./side.js";
import { Surface } from "./surface.js";

/**
 * @import { Key } from "../view.js"
 * @import { Pointer } from "./gestures.js"
 * @import { Named } from "./lettering.js"
 */

const MILLISECONDS_TO_REST = 150;
const ON_PAPER = { width: 680, height: 450 };
const DENSITY_ON_PAPER = 3;
/** @type {Key[]} */
const SCENE_KEYS = [...SELECTION_KEYS, "color", "open"];

const canvas = byId("canvas", HTMLCanvasElement);
const tooltip = byId("tooltip", HTMLElement);
const surface = new Surface(canvas);
let scene = sceneOf(currentView());
let camera = Camera.at({ width: 0, height: 0 }, currentView().at);
let resting = 0;

export function startMap() {
  startControls();
  startSide();
  listenTo(canvas, { camera: () => camera, move, tap, tapAgain, hover });
  watch(SCENE_KEYS, (view, origin) => {
    if (origin !== "load") scene = sceneOf(view);
    // It speaks of the lines of the whole map.
    byId("usual-caption", HTMLElement).hidden = scene.isLit !== null;
    repaint();
  });
  watch(["at"], ({ at }, origin) => {
    if (at === camera.address) return;
    camera = Camera.at(camera, at);
    show({ isMoving: false });
    if (origin === "reader") canvas.scrollIntoView({ block: "nearest" });
  });
  watch(["open", "view"], (_, origin) => {
    if (origin === "reader") bringTheChosenIntoSight();
  });
  // On a narrow screen, the details of an address that was pasted would cover the map.
  if (currentView().open !== null) canvas.scrollIntoView({ block: "nearest" });
  new ResizeObserver(repaint).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
  addEventListener("beforeprint", paintForPaper);
}

function startControls() {
  const menu = byId("color", HTMLSelectElement);
  menu.append(...data.groupings.map(({ key, title }) => element("option", { value: key }, title)));
  bindChoice(menu, "color");
  for (const [id, key] of Object.entries({ "zoom-in": "+", "zoom-out": "-", "zoom-fit": "0" })) {
    byId(id, HTMLButtonElement).addEventListener("click", () => move(MOVES[key](camera)));
  }
}

function repaint() {
  const size = { width: canvas.clientWidth, height: canvas.clientHeight };
  camera = new Camera(size, camera.x, camera.y, camera.zoom);
  surface.forget();
  show({ isMoving: false });
}

/** @param {{isMoving: boolean}} state */
function show(state) {
  canvas.classList.toggle("is-zoomed", camera.zoom > 1);
  surface.show(scene, camera, state);
}

/** @param {Camera} next */
function move(next) {
  camera = next;
  hover(null);
  show({ isMoving: true });
  clearTimeout(resting);
  resting = setTimeout(() => {
    show({ isMoving: false });
    adjust({ at: camera.address });
  }, MILLISECONDS_TO_REST);
}

function bringTheChosenIntoSight() {
  const dot = dotNamed(currentView().open);
  if (dot === null || canvas.clientWidth === 0) return;
  repaint();
  if (!camera.shows(dot)) move(camera.centredOn(dot));
}

/**
 * A name is written over the dots, so it goes before them.
 * @param {Pointer} pointer
 * @returns {Named | null}
 */
function namedAt(pointer) {
  const dot = dotAt(camera, scene, pointer);
  return nameAt(surface.namesFor(camera), pointer) ?? (dot === null ? null : { dot });
}

/** @param {Pointer} pointer */
function tap(pointer) {
  const named = namedAt(pointer);
  hover(null);
  canvas.focus({ preventScroll: true });
  if (named?.area) {
    const group = groupOf(named.area);
    const { by, only } = currentView();
    go(by === group.by && only === group.only ? { by: null, only: null } : group);
    canvas.scrollIntoView({ block: "nearest" }); // On a phone, the matches have pushed it down.
  } else {
    go({ open: named && graph.names[named.dot] });
  }
}

/**
 * Zooms in on the dot that the first tap chose, or else on the place.
 * @param {Pointer} pointer
 */
function tapAgain({ x, y }) {
  const dot = dotNamed(currentView().open);
  if (dot === null) move(camera.zoomed(ZOOM_STEP, x, y));
  else move(camera.zoomed(ZOOM_STEP, camera.xOf(dot), camera.yOf(dot)));
}

/** @param {Pointer | null} pointer */
function hover(pointer) {
  const named = pointer && namedAt(pointer);
  tooltip.hidden = named === null;
  canvas.classList.toggle("is-on-a-dot", named !== null);
  if (pointer === null || named === null) return;
  const { dot, area } = named;
  if (area) fill(tooltip, groupOf(area).only, muted(counted(area.count, graph.nouns.node)));
  else fill(tooltip, graph.names[dot], graph.titles[dot] && muted(graph.titles[dot]));
  tooltip.style.left = `${pointer.x}px`;
  tooltip.style.top = `${pointer.y}px`;
  tooltip.classList.toggle("is-to-the-left", pointer.x > camera.width / 2);
}

/** The document has its own figure of the plain map. One that the reader changed replaces it. */
function paintForPaper() {
  const view = currentView();
  const isChanged = camera.address !== null || SCENE_KEYS.some((key) => view[key] !== null);
  byId("map", HTMLElement).classList.toggle("is-changed", isChanged);
  if (!isChanged) return;
  const onPaper = Camera.at(ON_PAPER, camera.address);
  paint(easelOn(byId("printed-canvas", HTMLCanvasElement), onPaper, DENSITY_ON_PAPER), scene);
}
