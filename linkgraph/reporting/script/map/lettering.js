// Writing on the canvas, so that no text covers another or runs off the edge.

import { printable, shortened } from "../words.js";
import { clamped } from "./camera.js";

/**
 * @import { Easel } from "./paint.js"
 * @typedef {{color?: string, size?: number, isBold?: boolean, isItalic?: boolean}} Style
 */

const USUAL_SIZE = 12;
const GAP = 2;
const PIXELS_FOR_A_LETTER = 14;
const FEWEST_LETTERS = 24;
const MOST_LETTERS = 44;

/** Each method returns the area that its text took, which is 0 if it found no room. */
export class Lettering {
  /** @type {Box[]} */
  #taken = [];
  #easel;

  /** @param {Easel} easel */
  constructor(easel) {
    this.#easel = easel;
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Style} style
   */
  at(text, x, y, style) {
    return this.#write(text, style, () => [[x, y]]);
  }

  /**
   * On a place, or a line or two above or below it.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {Style} style
   */
  over(text, x, y, style) {
    return this.#write(text, style, (width, height) => {
      const inside = clamped(x, width / 2, this.#easel.camera.width - width / 2);
      return [0, -0.6, 0.6, -1.1, 1.1].map((lines) => [inside, y + lines * height]);
    });
  }

  /**
   * Next to a dot, which no later text may cover.
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   * @param {Style} style
   */
  beside(text, x, y, radius, style) {
    const area = this.#write(text, style, (width, height) => {
      const inside = clamped(x, width / 2, this.#easel.camera.width - width / 2);
      return [
        [x + radius + width / 2, y],
        [x - radius - width / 2, y],
        [inside, y - radius - height / 2],
        [inside, y + radius + height / 2],
      ];
    });
    if (area) this.#taken.push(boxAround(x, y, 2 * radius, 2 * radius));
    return area;
  }

  /**
   * @param {string} text
   * @param {Style} style
   * @param {(width: number, height: number) => number[][]} centresFor The best first.
   */
  #write(text, { color, size = USUAL_SIZE, isBold, isItalic }, centresFor) {
    if (!text.trim()) return 0;
    const { context, camera, theme } = this.#easel;
    const letters = clamped(camera.width / PIXELS_FOR_A_LETTER, FEWEST_LETTERS, MOST_LETTERS);
    const shown = printable(shortened(text, Math.floor(letters)));
    context.font = `${isItalic ? "italic " : ""}${isBold ? 700 : 400} ${size}px ${theme.font}`;
    const width = context.measureText(shown).width + 2 * GAP;
    const height = size + 2 * GAP;
    const centre = centresFor(width, height).find(([x, y]) =>
      this.#isFree(boxAround(x, y, width, height)),
    );
    if (centre === undefined) return 0;

    const [x, y] = centre;
    this.#taken.push(boxAround(x, y, width, height));
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineJoin = "round";
    context.lineWidth = 4;
    context.strokeStyle = theme.ground;
    context.strokeText(shown, x, y);
    context.fillStyle = color ?? theme.ink;
    context.fillText(shown, x, y);
    return width * height;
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
