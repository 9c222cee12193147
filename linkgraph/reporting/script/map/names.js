// Which names the map has room for. Zooming in brings clusters, then parts, then nodes.

import { data } from "../data.js";
import { clusters } from "../groupings.js";
import { weightText } from "../words.js";
import { clamped } from "./camera.js";
import { ringRadius } from "./dots.js";
import { Lettering } from "./lettering.js";
import { linesInSight, placesOfWeight } from "./lines.js";
import { inkOn, mixed } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Easel } from "./paint.js"
 * @import { Line, Scene } from "./scene.js"
 */

// In pixels.
const LEAST_REACH_OF_A_CLUSTER = 2;
const LEAST_REACH_OF_A_PART = 22;
const ZOOM_FOR_PARTS = 1.3;
const DOTS_OF_A_LARGE_PART = 300;
const MOST_REACH_IN_SCREENS = 0.7;
const SHARE_FOR_AREAS = 0.14;
const SQUARE_PIXELS_FOR_A_NAME = 3500;
// Past this many dots in sight, each further one leaves less room for names.
const UNCROWDED = 100;
const CROWDING = 1.4;
const MOST_DOTS_AVOIDED = 1000;
const MOST_WEIGHTS = 40;

const { areas, labels, labelOrder } = data.map;

/**
 * The first to be written gets the room. Returns those that were.
 * @param {Easel} easel
 * @param {Scene} scene
 */
export function paintNames(easel, scene) {
  const { camera } = easel;
  const { focus, isLit } = scene;
  const inSight = labelOrder.filter((dot) => camera.shows(dot));
  const lettering = new Lettering(easel, inSight.length <= MOST_DOTS_AVOIDED ? inSight : []);
  const stops = new Set(focus ? [focus.dot, ...focus.route.map((line) => line.source)] : []);
  for (const dot of [...stops].filter((stop) => camera.shows(stop)).slice(0, UNCROWDED)) {
    const radius = dot === focus?.dot ? ringRadius(camera, dot) : camera.radiusOf(dot);
    lettering.beside(labels[dot], dot, { isBold: true }, radius);
  }

  const others = inSight.filter((dot) => !stops.has(dot));
  const lit = isLit ? others.filter((dot) => isLit[dot]) : others;
  // What the reader asked for goes before the areas, if it is little enough to be read.
  const areLitFirst = isLit !== null && lit.length <= UNCROWDED;
  if (areLitFirst) nameDots(easel, lettering, scene, lit);
  nameAreas(easel, lettering, scene);
  if (!areLitFirst) nameDots(easel, lettering, scene, lit);
  writeWeights(easel, lettering, focus ? [...focus.linesIn, ...focus.linesOut] : scene.lines);
  if (isLit && others.length <= UNCROWDED) {
    const dimmed = others.filter((dot) => !isLit[dot]);
    for (const dot of dimmed) lettering.beside(labels[dot], dot, { color: easel.theme.line });
  }
  return lettering.names;
}

/**
 * @param {Easel} easel
 * @param {Lettering} lettering
 * @param {Scene} scene
 */
function nameAreas({ camera, theme }, lettering, { grouping }) {
  const screen = Math.min(camera.width, camera.height);
  const largest = clamped(screen / 30, 13, 20);
  let room = SHARE_FOR_AREAS * camera.width * camera.height;
  for (const area of areas.filter((one) => isDue(camera, one))) {
    if (room < 0) break;
    const { dot, reach, isPart } = area;
    const pixels = reach * camera.scale;
    const { shade } = clusters.groups[clusters.codes[dot]];
    const color = grouping === clusters ? mixed(shade[theme.mode], theme.ink, 0.55) : theme.ink;
    const size = isPart ? 13 : clamped(11 + pixels / 12, 12, largest);
    const style = { color, size, isBold: !isPart, isItalic: isPart };
    room -= lettering.over(area, style);
  }
}

/**
 * An area is named from when it is large enough on the screen until the reader is inside it.
 * @param {Camera} camera
 * @param {Area} area
 */
function isDue(camera, { dot, count, reach, isPart }) {
  const pixels = reach * camera.scale;
  const isInside = pixels > MOST_REACH_IN_SCREENS * Math.min(camera.width, camera.height);
  if (isInside || !camera.shows(dot)) return false;
  if (!isPart) return pixels >= LEAST_REACH_OF_A_CLUSTER;
  const isNearEnough = camera.zoom >= ZOOM_FOR_PARTS || count >= DOTS_OF_A_LARGE_PART;
  return isNearEnough && pixels >= LEAST_REACH_OF_A_PART;
}

/**
 * @param {Easel} easel
 * @param {Lettering} lettering
 * @param {Scene} scene
 * @param {number[]} dots
 */
function nameDots({ camera, theme }, lettering, { grouping }, dots) {
  const roomy = (camera.width * camera.height) / SQUARE_PIXELS_FOR_A_NAME;
  const most = Math.floor(roomy * Math.min(UNCROWDED / dots.length, 1) ** CROWDING);
  let written = 0;
  for (const dot of dots.slice(0, Math.max(4 * most, UNCROWDED))) {
    if (written >= most) break;
    const ink = inkOn(grouping.groups[grouping.codes[dot]].shade[theme.mode]);
    const isInside = lettering.within(labels[dot], dot, ink);
    if (!isInside && lettering.beside(labels[dot], dot, {})) written++;
  }
}

/**
 * @param {Easel} easel
 * @param {Lettering} lettering
 * @param {Line[]} lines
 */
function writeWeights({ camera, theme }, lettering, lines) {
  const weighted = linesInSight(
    camera,
    lines.filter((line) => line.weight !== null),
  );
  if (weighted.length > MOST_WEIGHTS) return;
  for (const line of weighted) {
    const text = weightText(line.weight ?? 0, { isBrief: true });
    lettering.at(text, placesOfWeight(camera, line), {
      color: theme.muted,
      size: 11,
      backing: "plate",
    });
  }
}
