// Which part of the map is in sight. Screen places are CSS pixels from the canvas's corner.

import { data } from "../data.js";

const { plot, x: xs, y: ys, radii } = data.map;
const MIDDLE_X = plot.left + plot.width / 2;
const MIDDLE_Y = plot.top + plot.height / 2;
// At the deepest zoom a dozen dots are in sight, and `addressNear` shows about a hundred.
const DEEPEST = Math.max(4, Math.sqrt(xs.length / 6));
const NEAR = Math.max(1.5, Math.sqrt(xs.length / 100));
// Dots grow more slowly than the gaps between them, which makes room for their names.
const GROWTH_OF_DOTS = 0.6;
// A screen is smaller than the page of `draw`, so the smallest dots need help.
const MOST_ADDED_TO_A_DOT = 0.6;
const LARGEST_DOT = 18;

/** It never changes: a move makes another. */
export class Camera {
  /**
   * @param {{width: number, height: number}} size
   * @param {number} x The place on the map that is in the middle.
   * @param {number} y
   * @param {number} zoom 1 fits the whole map.
   */
  constructor({ width, height }, x = MIDDLE_X, y = MIDDLE_Y, zoom = 1) {
    this.width = width;
    this.height = height;
    this.zoom = clamped(zoom, 1, DEEPEST);
    this.x = clamped(x, plot.left, plot.left + plot.width);
    this.y = clamped(y, plot.top, plot.top + plot.height);
    const fit = Math.min(width / plot.width, height / plot.height);
    this.scale = fit * this.zoom;
    this.dotScale = fit * this.zoom ** GROWTH_OF_DOTS;
    this.shiftX = width / 2 - this.x * this.scale;
    this.shiftY = height / 2 - this.y * this.scale;
  }

  /**
   * @param {{width: number, height: number}} size
   * @param {string | null} address
   */
  static at(size, address) {
    const [x, y, zoom] = (address ?? "").split(",").map(Number);
    return [x, y, zoom].every(Number.isFinite) ? new Camera(size, x, y, zoom) : new Camera(size);
  }

  /** Null if the whole map is in sight. */
  get address() {
    const address = addressAt(this.x, this.y, this.zoom);
    return address === addressAt(MIDDLE_X, MIDDLE_Y, 1) ? null : address;
  }

  /** @param {number} dot */
  xOf(dot) {
    return xs[dot] * this.scale + this.shiftX;
  }

  /** @param {number} dot */
  yOf(dot) {
    return ys[dot] * this.scale + this.shiftY;
  }

  /** @param {number} dot */
  radiusOf(dot) {
    const radius = radii[dot] * this.dotScale;
    return Math.min(radius + Math.min(radius / 4, MOST_ADDED_TO_A_DOT), LARGEST_DOT);
  }

  /**
   * @param {number} dot
   * @param {number} margin How far outside it may be.
   */
  shows(dot, margin = 0) {
    const x = this.xOf(dot);
    const y = this.yOf(dot);
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  dragged(right, down) {
    return new Camera(this, this.x - right / this.scale, this.y - down / this.scale, this.zoom);
  }

  /**
   * What is at the given place on the screen stays there, until the whole map fits.
   * @param {number} factor
   */
  zoomed(factor, x = this.width / 2, y = this.height / 2) {
    const zoom = clamped(this.zoom * factor, 1, DEEPEST);
    if (zoom === 1 && factor < 1) return this.fitted();
    const share = (1 - this.zoom / zoom) / this.scale;
    const right = (x - this.width / 2) * share;
    const down = (y - this.height / 2) * share;
    return new Camera(this, this.x + right, this.y + down, zoom);
  }

  fitted() {
    return new Camera(this);
  }

  /** @param {number} dot */
  centredOn(dot) {
    return new Camera(this, xs[dot], ys[dot], this.zoom);
  }
}

/** @param {number} dot */
export function addressNear(dot) {
  return addressAt(xs[dot], ys[dot], NEAR);
}

/** @param {number[]} dots At least one. */
export function addressAround(dots) {
  const [left, right] = extent(dots.map((dot) => xs[dot]));
  const [top, bottom] = extent(dots.map((dot) => ys[dot]));
  const fitting = 0.8 * Math.min(plot.width / (right - left), plot.height / (bottom - top));
  return addressAt((left + right) / 2, (top + bottom) / 2, clamped(fitting, 1, NEAR));
}

/** @param {number[]} values */
function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} zoom
 */
function addressAt(x, y, zoom) {
  return `${x.toFixed(1)},${y.toFixed(1)},${zoom.toFixed(2)}`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamped(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
