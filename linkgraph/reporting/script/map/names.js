// Which names the map has room for. Zooming in brings communities, then parts, then nodes.

import { data } from "../data.js";
import { weightText } from "../words.js";
import { clamped } from "./camera.js";
import { ringRadius } from "./dots.js";
import { Lettering } from "./lettering.js";
import { linesInSight, middleOf } from "./lines.js";
import { mixed } from "./theme.js";

/**
 * @import { Easel } from "./paint.js"
 * @import { Line, Scene } from "./scene.js"
 */

// In pixels. An area is named from when it is this large until the reader is inside it.
const LEAST_REACH_OF_A_COMMUNITY = 4;
const LEAST_REACH_OF_A_PART = 34;
const MOST_REACH_IN_SCREENS = 0.7;
const SHARE_FOR_COMMUNITIES = 0.14;
const SQUARE_PIXELS_FOR_A_NAME = 3500;
// Past this many dots in sight, each further one leaves less room for names.
const UNCROWDED = 100;
const MOST_WEIGHTS = 40;

const { areas, labels, labelOrder } = data.map;
const communities = data.groupings[0];

/**
 * The first to be written gets the room.
 * @param {Easel} easel
 * @param {Scene} scene
 */
export function paintNames(easel, scene) {
  const { camera } = easel;
  const { focus, isLit } = scene;
  const lettering = new Lettering(easel);
  const stops = focus ? [focus.dot, ...focus.route.map((line) => line.source)] : [];
  for (const dot of stops.filter((stop) => camera.shows(stop))) {
    const radius = dot === focus?.dot ? ringRadius(camera, dot) : camera.radiusOf(dot);
    lettering.beside(labels[dot], camera.xOf(dot), camera.yOf(dot), radius, { isBold: true });
  }

  const inSight = labelOrder.filter((dot) => camera.shows(dot) && !stops.includes(dot));
  const lit = isLit ? inSight.filter((dot) => isLit[dot]) : inSight;
  // What the reader asked for goes before the areas, if it is little enough to be read.
  const areLitFirst = isLit !== null && lit.length <= UNCROWDED;
  if (areLitFirst) nameDots(easel, lettering, lit, easel.theme.ink);
  nameAreas(easel, lettering, scene);
  if (!areLitFirst) nameDots(easel, lettering, lit, easel.theme.ink);
  writeWeights(easel, lettering, focus ? [...focus.linesIn, ...focus.linesOut] : scene.lines);
  if (isLit && inSight.length <= UNCROWDED) {
    const dimmed = inSight.filter((dot) => !isLit[dot]);
    nameDots(easel, lettering, dimmed, easel.theme.line);
  }
}

/**
 * @param {Easel} easel
 * @param {Lettering} lettering
 * @param {Scene} scene
 */
function nameAreas({ camera, theme }, lettering, { grouping }) {
  const screen = Math.min(camera.width, camera.height);
  const largest = clamped(screen / 30, 13, 20);
  let room = SHARE_FOR_COMMUNITIES * camera.width * camera.height;
  for (const { name, dot, reach, isPart } of areas) {
    const pixels = reach * camera.scale;
    const least = isPart ? LEAST_REACH_OF_A_PART : LEAST_REACH_OF_A_COMMUNITY;
    const isWorthAName = pixels >= least && pixels <= MOST_REACH_IN_SCREENS * screen;
    if (!isWorthAName || !camera.shows(dot) || room < 0) continue;
    const { shade } = communities.groups[communities.codes[dot]];
    const color = grouping === communities ? mixed(shade[theme.mode], theme.ink, 0.55) : theme.ink;
    const size = isPart ? 13 : clamped(11 + pixels / 12, 12, largest);
    const style = { color, size, isBold: !isPart, isItalic: isPart };
    room -= lettering.over(name, camera.xOf(dot), camera.yOf(dot), style);
  }
}

/**
 * @param {Easel} easel
 * @param {Lettering} lettering
 * @param {number[]} dots
 * @param {string} color
 */
function nameDots({ camera }, lettering, dots, color) {
  const roomy = (camera.width * camera.height) / SQUARE_PIXELS_FOR_A_NAME;
  const most = Math.floor(roomy * Math.min(UNCROWDED / dots.length, 1));
  let written = 0;
  for (const dot of dots.slice(0, Math.max(4 * most, UNCROWDED))) {
    if (written >= most) break;
    const [x, y] = [camera.xOf(dot), camera.yOf(dot)];
    if (lettering.beside(labels[dot], x, y, camera.radiusOf(dot), { color })) written++;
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
    const { x, y } = middleOf(camera, line);
    const text = weightText(line.weight ?? 0, { isBrief: true });
    lettering.at(text, x, y, { color: theme.muted, size: 11 });
  }
}
