// A scene on a canvas, from the back to the front.

import { data } from "../data.js";
import { graph } from "../graph.js";
import { paintDots, paintGrounds, paintRing } from "./dots.js";
import { paintLines } from "./lines.js";
import { paintNames } from "./names.js";
import { themeOf } from "./theme.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Focus, Scene } from "./scene.js"
 * @import { Theme } from "./theme.js"
 * @typedef {{context: CanvasRenderingContext2D, camera: Camera, theme: Theme}} Easel
 */

// More lines from one dot are a solid fan. All of its neighbours still stand out.
const MOST_LINES_OF_A_DOT = 1500;

/**
 * Sizes a canvas for a camera, and clears it.
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 * @param {number} density Pixels to a CSS pixel.
 * @returns {Easel}
 */
export function easelOn(canvas, camera, density, theme = themeOf(canvas)) {
  const context = canvas.getContext("2d");
  if (context === null) throw new TypeError("the browser cannot paint on a canvas");
  const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(density, 0, 0, density, 0, 0);
  context.fillStyle = theme.ground;
  context.fillRect(0, 0, camera.width, camera.height);
  return { context, camera, theme };
}

/**
 * Returns the names that it wrote.
 * @param {Easel} easel
 * @param {Scene} scene
 */
export function paint(easel, scene) {
  const { focus, lines } = scene;
  paintGrounds(easel, scene);
  const { hasArrows } = data.map.lines;
  paintLines(easel, lines, { color: easel.theme.line, strength: focus ? 0.25 : 1, hasArrows });
  paintDots(easel, scene, "dimmed");
  if (focus) paintTies(easel, focus);
  paintDots(easel, scene, "lit");
  if (focus) {
    const pen = { color: easel.theme.ink, width: 2.5, isSolid: true, keepsColor: true };
    paintLines(easel, focus.route, { ...pen, hasArrows: graph.isDirected });
    paintRing(easel, focus.dot);
  }
  return paintNames(easel, scene);
}

/**
 * Grounds and dots alone, which is quick.
 * @param {Easel} easel
 * @param {Scene} scene
 */
export function sketch(easel, scene) {
  paintGrounds(easel, scene);
  paintDots(easel, scene, "dimmed");
  paintDots(easel, scene, "lit");
}

/**
 * @param {Easel} easel
 * @param {Focus} focus
 */
function paintTies(easel, { linesIn, linesOut }) {
  const pen = { hasArrows: graph.isDirected, strength: 1.25, width: 1.3, keepsColor: true };
  paintLines(easel, thinned(linesIn), { ...pen, color: easel.theme.lineIn });
  paintLines(easel, thinned(linesOut), { ...pen, color: easel.theme.lineOut });
}

/**
 * @template Item
 * @param {Item[]} lines
 */
function thinned(lines) {
  const stride = Math.ceil(lines.length / MOST_LINES_OF_A_DOT);
  return lines.filter((_, place) => place % stride === 0);
}
