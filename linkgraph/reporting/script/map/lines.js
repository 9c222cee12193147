// The lines between dots, with their widths and arrows.

import { closenessOf } from "../graph.js";
import { clamped } from "./camera.js";
import { mixed } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Easel } from "./paint.js"
 * @import { Line } from "./scene.js"
 *
 * @typedef {object} Pen
 * @property {string} color
 * @property {boolean} hasArrows
 * @property {number} [width] Of a line that has no weight.
 * @property {number} [strength] Multiplies the opacity.
 * @property {boolean} [isSolid] Whether it keeps its width and stays opaque, whatever the lines.
 * @property {boolean} [keepsColor] Whether a negative line differs by its dashes alone.
 *
 * @typedef {{x: number, y: number}} Point
 */

// Lines get paler as they get more, so that they take about this share of the light.
const INK_BUDGET = 0.035;
const PALEST = 0.08;
const DARKEST = 0.75;
const FAINT = 0.4;
const THINNEST = 0.6;
const THICKEST = 5;
const GROWTH_OF_WIDTHS = 0.75;
const BEND = 0.08;
const ABOVE_A_LOOP = 8;
const ALONG_A_LINE = [0.5, 0.38, 0.62, 0.26, 0.74];
const DASHES = [5, 3];
// Among more, a line is plain: no reader can follow it, and arrows and widths cost time.
const MOST_IN_DETAIL = 3000;

/**
 * @param {Easel} easel
 * @param {Line[]} lines
 * @param {Pen} pen
 */
export function paintLines(easel, lines, pen) {
  const { context, camera, theme } = easel;
  const inSight = linesInSight(camera, lines);
  const isDetailed = inSight.length <= MOST_IN_DETAIL;
  const opacity = pen.isSolid ? 1 : opacityOf(camera, inSight) * (pen.strength ?? 1);
  context.save();
  if (isDetailed) {
    for (const line of inSight) {
      const isNegative = (line.weight ?? 0) < 0;
      const color = isNegative && !pen.keepsColor ? theme.negative : pen.color;
      context.strokeStyle = color;
      context.fillStyle = color;
      context.globalAlpha = Math.min(line.isFaint ? FAINT * opacity : opacity, 1);
      context.lineWidth = pen.width ?? 1;
      if (line.weight !== null && !pen.isSolid) context.lineWidth = widthOf(line.weight);
      context.setLineDash(isNegative ? DASHES : []);
      paintLine(easel, line, pen.hasArrows);
    }
  } else {
    // Pale lines stay paler than the dots, even where thousands meet at a hub.
    context.strokeStyle = mixed(pen.color, theme.ground, 0.55);
    context.globalAlpha = Math.min(1.5 * opacity, 1);
    paintHairlines(easel, inSight);
  }
  context.restore();
}

/**
 * @param {Camera} camera
 * @param {Line[]} lines
 */
export function linesInSight(camera, lines) {
  return lines.filter(({ source, target }) => camera.shows(source) || camera.shows(target));
}

/**
 * Where a line may have its weight, the best place first.
 * @param {Camera} camera
 * @param {Line} line
 */
export function placesOfWeight(camera, line) {
  if (line.source === line.target) {
    const { x, y, radius } = loopOf(camera, line.source);
    return [{ x, y: y - radius - ABOVE_A_LOOP }];
  }
  const bend = line.isBent ? BEND : 0;
  return ALONG_A_LINE.map((along) => aside(camera, line, along, 2 * along * (1 - along) * bend));
}

/**
 * @param {Camera} camera
 * @param {Line[]} lines
 */
function opacityOf(camera, lines) {
  let ink = 0;
  for (const { source, target, weight } of lines) {
    const across = camera.xOf(source) - camera.xOf(target);
    const down = camera.yOf(source) - camera.yOf(target);
    const length = Math.min(Math.hypot(across, down), camera.width);
    ink += length * (weight === null ? 1 : widthOf(weight));
  }
  return clamped((INK_BUDGET * camera.width * camera.height) / ink, PALEST, DARKEST);
}

/**
 * The closest tie is the widest.
 * @param {number} weight
 */
function widthOf(weight) {
  return THINNEST + (THICKEST - THINNEST) * closenessOf(weight) ** GROWTH_OF_WIDTHS;
}

/**
 * @param {Easel} easel
 * @param {Line[]} lines
 */
function paintHairlines({ context, camera }, lines) {
  context.lineWidth = 1 / context.getTransform().a;
  context.beginPath();
  for (const { source, target } of lines) {
    context.moveTo(camera.xOf(source), camera.yOf(source));
    context.lineTo(camera.xOf(target), camera.yOf(target));
  }
  context.stroke();
}

/**
 * @param {Easel} easel
 * @param {Line} line
 * @param {boolean} hasArrows
 */
function paintLine({ context, camera }, line, hasArrows) {
  const { source, target } = line;
  if (source === target) {
    const { x, y, radius } = loopOf(camera, source);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.stroke();
    return;
  }
  const control = aside(camera, line, 0.5, line.isBent ? BEND : 0);
  const halfLength = Math.hypot(control.x - camera.xOf(source), control.y - camera.yOf(source));
  const head = hasArrows ? Math.min(5 + 1.6 * context.lineWidth, 0.6 * halfLength) : 0;
  const start = endAt(context, camera, source, control, line.isMutual ? head : 0);
  const end = endAt(context, camera, target, control, head);
  context.beginPath();
  context.moveTo(start.x, start.y);
  context.quadraticCurveTo(control.x, control.y, end.x, end.y);
  context.stroke();
}

/**
 * Paints the arrow at a dot's rim, and returns where the shaft ends.
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {number} dot
 * @param {Point} from
 * @param {number} head The arrow's length; 0 for none.
 */
function endAt(context, camera, dot, from, head) {
  const angle = Math.atan2(from.y - camera.yOf(dot), from.x - camera.xOf(dot));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const rim = camera.radiusOf(dot);
  const tip = { x: camera.xOf(dot) + cos * rim, y: camera.yOf(dot) + sin * rim };
  const base = { x: tip.x + cos * head, y: tip.y + sin * head };
  if (head) {
    const half = 0.42 * head;
    context.beginPath();
    context.moveTo(tip.x, tip.y);
    context.lineTo(base.x - sin * half, base.y + cos * half);
    context.lineTo(base.x + sin * half, base.y - cos * half);
    context.fill();
  }
  return base;
}

/**
 * A point beside a line. Both distances are shares of its length.
 * @param {Camera} camera
 * @param {Line} line
 * @param {number} along
 * @param {number} away
 */
function aside(camera, { source, target }, along, away) {
  const [x, y] = [camera.xOf(source), camera.yOf(source)];
  const [across, down] = [camera.xOf(target) - x, camera.yOf(target) - y];
  return { x: x + across * along - down * away, y: y + down * along + across * away };
}

/**
 * @param {Camera} camera
 * @param {number} dot
 */
function loopOf(camera, dot) {
  const radius = 0.6 * camera.radiusOf(dot) + 3;
  return { x: camera.xOf(dot), y: camera.yOf(dot) - camera.radiusOf(dot) - radius / 2, radius };
}
