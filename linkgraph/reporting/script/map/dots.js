// The dots, the ground under each cluster, and which dot is under the pointer.

import { data } from "../data.js";
import { dotCount } from "../graph.js";
import { clusters } from "../groupings.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Easel } from "./paint.js"
 * @import { Scene } from "./scene.js"
 */

// Radii, in pixels. A few dots among thousands must be larger to be found at all.
const SMALLEST = 0.6;
const SMALLEST_OF_A_FEW = 2.6;
const SHARE_OF_A_FEW = 0.03;
// Small dots look the same in any shape. 22,000 take 45 ms as circles, 25 as squares, and 5 as
// short strokes of one path.
const LARGEST_SPECK = 0.85;
const SMALLEST_CIRCLE = 1.3;
const SQUARE_OF_A_CIRCLE = 0.886; // The two have one area.
const DIMMED = 0.2;
const FARTHEST_OUTSIDE = 20;

const { grounds, isSquare } = data.map;
const outlines = grounds.map((rings) => {
  const path = new Path2D();
  for (const ring of rings) {
    path.moveTo(...ring[0]);
    for (const point of ring) path.lineTo(...point);
    path.closePath();
  }
  return path;
});

/**
 * @param {Easel} easel
 * @param {Scene} scene
 */
export function paintGrounds({ context, camera, theme }, { grouping, isLit }) {
  context.save();
  context.transform(camera.scale, 0, 0, camera.scale, camera.shiftX, camera.shiftY);
  context.globalAlpha = isLit ? 0.07 : 0.13;
  for (const [code, outline] of outlines.entries()) {
    const color = clusters.groups[code].shade[theme.mode];
    context.fillStyle = grouping === clusters ? color : theme.line;
    context.fill(outline, "evenodd");
  }
  context.restore();
}

/**
 * @param {Easel} easel
 * @param {Scene} scene
 * @param {"lit" | "dimmed"} which
 */
export function paintDots({ context, camera, theme }, { grouping, isLit }, which) {
  const areLit = which === "lit";
  const byCode = grouping.groups.map(() => /** @type {number[]} */ ([]));
  let count = 0;
  for (let dot = 0; dot < dotCount; dot++) {
    const isDotLit = isLit === null || isLit[dot] === 1;
    if (isDotLit !== areLit) continue;
    count++;
    if (camera.shows(dot, FARTHEST_OUTSIDE)) byCode[grouping.codes[dot]].push(dot);
  }

  context.globalAlpha = areLit ? 1 : DIMMED;
  const largestFirst = [...grouping.groups.entries()].sort(([, a], [, b]) => b.count - a.count);
  for (const [code, group] of largestFirst) {
    const isRare = grouping.isScattered && group.count < SHARE_OF_A_FEW * dotCount;
    const isOneOfAFew = areLit && (isRare || count < SHARE_OF_A_FEW * dotCount);
    const smallest = isOneOfAFew ? SMALLEST_OF_A_FEW : SMALLEST;
    context.fillStyle = group.shade[theme.mode];
    context.strokeStyle = group.shade[theme.mode];
    paintAlike(context, camera, byCode[code], smallest);
  }
  context.globalAlpha = 1;
}

/**
 * @param {Easel} easel
 * @param {number} dot
 */
export function paintRing({ context, camera, theme }, dot) {
  context.beginPath();
  context.arc(camera.xOf(dot), camera.yOf(dot), ringRadius(camera, dot), 0, 2 * Math.PI);
  context.strokeStyle = theme.ground;
  context.lineWidth = 5;
  context.stroke();
  context.strokeStyle = theme.ink;
  context.lineWidth = 2;
  context.stroke();
}

/**
 * @param {Camera} camera
 * @param {number} dot
 */
export function ringRadius(camera, dot) {
  return Math.max(camera.radiusOf(dot), SMALLEST_OF_A_FEW) + 4;
}

/**
 * The nearest dot within `reach` of a place on the screen. One that is lit goes first.
 * @param {Camera} camera
 * @param {Scene} scene
 * @param {{x: number, y: number, reach: number}} pointer
 */
export function dotAt(camera, { isLit }, { x, y, reach }) {
  let nearest = null;
  let least = Number.POSITIVE_INFINITY;
  for (let dot = 0; dot < dotCount; dot++) {
    const gap = Math.hypot(camera.xOf(dot) - x, camera.yOf(dot) - y) - camera.radiusOf(dot);
    const cost = isLit?.[dot] ? gap - SMALLEST_OF_A_FEW : gap;
    if (gap <= reach && cost < least) [nearest, least] = [dot, cost];
  }
  return nearest;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number[]} dots
 * @param {number} smallest
 */
function paintAlike(context, camera, dots, smallest) {
  const specks = new Path2D();
  for (const dot of dots) {
    const radius = Math.max(camera.radiusOf(dot), smallest);
    if (radius >= LARGEST_SPECK) {
      paintDot(context, camera, dot, radius);
      continue;
    }
    const halfArea = (Math.PI * radius ** 2) / 2;
    specks.moveTo(camera.xOf(dot) - halfArea, camera.yOf(dot));
    specks.lineTo(camera.xOf(dot) + halfArea, camera.yOf(dot));
  }
  context.lineWidth = 1;
  context.stroke(specks);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number} dot
 * @param {number} radius
 */
function paintDot(context, camera, dot, radius) {
  const x = camera.xOf(dot);
  const y = camera.yOf(dot);
  if (isSquare[dot] || radius < SMALLEST_CIRCLE) {
    const half = radius * SQUARE_OF_A_CIRCLE;
    context.fillRect(x - half, y - half, 2 * half, 2 * half);
    return;
  }
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}
