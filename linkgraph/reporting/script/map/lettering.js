// Writing on the canvas, so that no text covers another or runs off the edge.

import { printable, shortened } from "../words.js";
import { clamped } from "./camera.js";

/**
 * @import { Easel } from "./paint.js"
 * @typedef {object} Style
 * @property {string} [color]
 * @property {number} [size]
 * @property {boolean} [isBold]
 * @property {boolean} [isItalic]
 * @property {"halo" | "plate" | "none"} [backing] What sets it off from what lies behind.
 *
 * @typedef {{dot: number, area?: Area}} Named A dot, or an area whose name stands at that dot.
 * @typedef {Named & {box: Box}} Name
 */

const USUAL_SIZE = 12;
const SIZE_IN_A_DOT = 11;
const GAP = 2;
const PIXELS_FOR_A_LETTER = 14;
const FEWEST_LETTERS = 24;
const MOST_LETTERS = 44;
const LONGEST_LINE = 20;

/** Each method returns the area that its text took, which is 0 if it found no room. */
export class Lettering {
  /** @type {Name[]} Those written outside their dots, which a click may hit. */
  names = [];
  /** @type {Box[]} */
  #taken = [];
  #easel;
  #dots;

  /**
   * @param {Easel} easel
   * @param {number[]} dots Those that names should not hide.
   */
  constructor(easel, dots) {
    this.#easel = easel;
    this.#dots = dots;
  }

  /**
   * At the first of the places that is free.
   * @param {string} text
   * @param {{x: number, y: number}[]} places
   * @param {Style} style
   */
  at(text, places, style) {
    return this.#write([text], null, style, () => places.map(({ x, y }) => [x, y]));
  }

  /**
   * An area's name: on its dot, or a little above or below it. A long one takes two lines.
   * @param {Area} area
   * @param {Style} style
   */
  over(area, style) {
    const { camera } = this.#easel;
    const [x, y] = [camera.xOf(area.dot), camera.yOf(area.dot)];
    return this.#write(inLines(area.name), { dot: area.dot, area }, style, (width, height) => {
      const inside = clamped(x, width / 2, camera.width - width / 2);
      const centres = [0, -0.6, 0.6, -1.1, 1.1].map((lines) => [inside, y + lines * height]);
      return this.#leastHidingFirst(centres, width, height);
    });
  }

  /**
   * Next to a dot, on the side where it hides the fewest others. No later text may cover the dot.
   * @param {string} text
   * @param {number} dot
   * @param {Style} style
   */
  beside(text, dot, style, radius = this.#easel.camera.radiusOf(dot)) {
    const { camera } = this.#easel;
    const [x, y] = [camera.xOf(dot), camera.yOf(dot)];
    const area = this.#write([text], { dot }, style, (width, height) => {
      const inside = clamped(x, width / 2, camera.width - width / 2);
      const sides = [
        [x + radius + width / 2, y],
        [x - radius - width / 2, y],
        [inside, y - radius - height / 2],
        [inside, y + radius + height / 2],
      ];
      return this.#leastHidingFirst(sides, width, height);
    });
    if (area) this.#taken.push(boxAround(x, y, 2 * radius, 2 * radius));
    return area;
  }

  /**
   * Inside a dot, if it is short enough.
   * @param {string} text
   * @param {number} dot
   * @param {string} color
   */
  within(text, dot, color) {
    const { context, camera, theme } = this.#easel;
    context.font = `${SIZE_IN_A_DOT}px ${theme.font}`;
    const diagonal = Math.hypot(context.measureText(text).width, SIZE_IN_A_DOT / 2);
    if (diagonal > 2 * camera.radiusOf(dot)) return 0;
    /** @type {Style} */
    const style = { color, size: SIZE_IN_A_DOT, backing: "none" };
    return this.at(text, [{ x: camera.xOf(dot), y: camera.yOf(dot) }], style);
  }

  /**
   * @param {string[]} texts A line each.
   * @param {Named | null} named
   * @param {Style} style
   * @param {(width: number, height: number) => number[][]} centresFor The best first.
   */
  #write(texts, named, style, centresFor) {
    const { color, size = USUAL_SIZE, isBold, isItalic, backing = "halo" } = style;
    if (!texts[0].trim()) return 0;
    const { context, camera, theme } = this.#easel;
    const letters = clamped(camera.width / PIXELS_FOR_A_LETTER, FEWEST_LETTERS, MOST_LETTERS);
    const lines = texts.map((text) => printable(shortened(text, Math.floor(letters))));
    context.font = `${isItalic ? "italic " : ""}${isBold ? 700 : 400} ${size}px ${theme.font}`;
    const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 2 * GAP;
    const height = lines.length * (size + GAP) + GAP;
    const boxes = centresFor(width, height).map(([x, y]) => boxAround(x, y, width, height));
    const box = boxes.find((candidate) => this.#isFree(candidate));
    if (box === undefined) return 0;

    this.#taken.push(box);
    if (named) this.names.push({ ...named, box });
    context.fillStyle = theme.ground;
    if (backing === "plate") context.fillRect(box.left, box.top + GAP, width, height - 2 * GAP);
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineJoin = "round";
    context.lineWidth = 4;
    context.strokeStyle = theme.ground;
    context.fillStyle = color ?? theme.ink;
    for (const [number, line] of lines.entries()) {
      const [x, y] = [box.left + width / 2, box.top + GAP + (number + 0.5) * (size + GAP)];
      if (backing === "halo") context.strokeText(line, x, y);
      context.fillText(line, x, y);
    }
    return width * height;
  }

  /**
   * @param {number[][]} centres
   * @param {number} width
   * @param {number} height
   */
  #leastHidingFirst(centres, width, height) {
    const options = centres.map(([x, y]) => ({
      centre: [x, y],
      hidden: this.#dotAreaUnder(boxAround(x, y, width, height)),
    }));
    return options.sort((one, other) => one.hidden - other.hidden).map(({ centre }) => centre);
  }

  /** @param {Box} box */
  #dotAreaUnder({ left, top, width, height }) {
    const { camera } = this.#easel;
    const under = this.#dots.filter((dot) => {
      const reach = camera.radiusOf(dot) - GAP;
      const across = Math.abs(camera.xOf(dot) - left - width / 2) < width / 2 + reach;
      return across && Math.abs(camera.yOf(dot) - top - height / 2) < height / 2 + reach;
    });
    return under.reduce((sum, dot) => sum + camera.radiusOf(dot) ** 2, 0);
  }

  /** @param {Box} box */
  #isFree(box) {
    const { width, height } = this.#easel.camera;
    const fitsAcross = box.left >= -GAP && box.left + box.width <= width + GAP;
    const fitsDown = box.top >= 0 && box.top + box.height <= height;
    return fitsAcross && fitsDown && !this.#taken.some((other) => overlap(box, other));
  }
}

/**
 * @param {Name[]} names
 * @param {{x: number, y: number}} place
 */
export function nameAt(names, { x, y }) {
  return names.find(({ box }) => overlap(box, boxAround(x, y, 0, 0))) ?? null;
}

/**
 * Breaks a long text at the space that is nearest to its middle.
 * @param {string} text
 */
function inLines(text) {
  const offCentre = (/** @type {number} */ place) => Math.abs(place - text.length / 2);
  const spaces = [...text.matchAll(/ /g)].map((space) => space.index);
  const [best] = spaces.sort((one, other) => offCentre(one) - offCentre(other));
  if (text.length <= LONGEST_LINE || best === undefined) return [text];
  return [text.slice(0, best), text.slice(best + 1)];
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
function boxAround(x, y, width, height) {
  return { left: x - width / 2, top: y - height / 2, width, height };
}

/**
 * @param {Box} one
 * @param {Box} other
 */
function overlap(one, other) {
  const across = one.left < other.left + other.width && other.left < one.left + one.width;
  const down = one.top < other.top + other.height && other.top < one.top + one.height;
  return across && down;
}
