// Keeps the canvas up to date. While a large map moves, its last picture is slid and stretched,
// since painting 20,000 dots with their lines and names takes several frames.

import { data } from "../data.js";
import { dotCount } from "../graph.js";
import { easelOn, paint, sketch } from "./paint.js";
import { themeOf } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Name } from "./lettering.js"
 * @import { Easel } from "./paint.js"
 * @import { Scene } from "./scene.js"
 * @typedef {{image: HTMLCanvasElement, camera: Camera}} Picture
 */

const MOST_MARKS_IN_A_FRAME = 1500;
const isSmall = dotCount + data.map.lines.sources.length <= MOST_MARKS_IN_A_FRAME;

export class Surface {
  #canvas;
  #sharp = document.createElement("canvas");
  /** @type {Picture | null} The last that was painted in full. */
  #last = null;
  /** @type {Picture | null} A sketch of the whole map, for what the last picture lacks. */
  #backdrop = null;
  /** @type {Name[]} Those of the last picture. */
  #names = [];
  #frame = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /** After a change of the scene, the theme or the size. */
  forget() {
    this.#last = null;
    this.#backdrop = null;
  }

  /**
   * None while the picture is slid or stretched.
   * @param {Camera} camera
   */
  namesFor(camera) {
    return this.#last?.camera === camera ? this.#names : [];
  }

  /**
   * Shows a scene in the next frame.
   * @param {Scene} scene
   * @param {Camera} camera
   * @param {{isMoving: boolean}} state
   */
  show(scene, camera, { isMoving }) {
    cancelAnimationFrame(this.#frame);
    if (camera.width === 0) return;
    this.#frame = requestAnimationFrame(() => {
      const theme = themeOf(this.#canvas);
      if (this.#last === null || !isMoving || isSmall) {
        this.#names = paint(easelOn(this.#sharp, camera, devicePixelRatio, theme), scene);
        this.#last = { image: this.#sharp, camera };
      }
      const easel = easelOn(this.#canvas, camera, devicePixelRatio, theme);
      if (!covers(this.#last.camera, camera)) {
        this.#backdrop ??= backdropOf(scene, easel);
        place(this.#backdrop, easel);
      }
      place(this.#last, easel);
    });
  }
}

/**
 * @param {Camera} painted
 * @param {Camera} wanted
 */
function covers(painted, wanted) {
  return painted === wanted || painted.address === null;
}

/**
 * @param {Scene} scene
 * @param {Easel} easel
 * @returns {Picture}
 */
function backdropOf(scene, { camera, theme }) {
  const picture = { image: document.createElement("canvas"), camera: camera.fitted() };
  sketch(easelOn(picture.image, picture.camera, devicePixelRatio, theme), scene);
  return picture;
}

/**
 * @param {Picture} picture
 * @param {Easel} easel
 */
function place({ image, camera: then }, { context, camera: now }) {
  const stretch = now.scale / then.scale;
  const left = now.shiftX - then.shiftX * stretch;
  const top = now.shiftY - then.shiftY * stretch;
  context.drawImage(image, left, top, then.width * stretch, then.height * stretch);
}
