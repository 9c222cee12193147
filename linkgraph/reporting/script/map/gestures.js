// What the mouse, fingers and keys do to the map.

/**
 * @import { Camera } from "./camera.js"
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {reach: number}} Pointer
 * @typedef {object} Handlers
 * @property {() => Camera} camera
 * @property {(camera: Camera) => void} move
 * @property {(pointer: Pointer) => void} tap
 * @property {(pointer: Pointer) => void} tapAgain The second half of a double click.
 * @property {(pointer: Pointer | null) => void} hover
 */

export const ZOOM_STEP = 1.6;
const KEY_STEP = 80;
const ZOOM_FOR_A_PIXEL = 0.0025;
const PIXELS_IN_A_LINE = 30;
// How far a press may wander and still be a tap, and how near to a dot it must be.
const MOUSE_REACH = 6;
const FINGER_REACH = 14;
const MILLISECONDS_TO_REPEAT = 500;

/** @type {Record<string, (camera: Camera) => Camera>} By their keys. */
export const MOVES = {
  ArrowLeft: (camera) => camera.dragged(KEY_STEP, 0),
  ArrowRight: (camera) => camera.dragged(-KEY_STEP, 0),
  ArrowUp: (camera) => camera.dragged(0, KEY_STEP),
  ArrowDown: (camera) => camera.dragged(0, -KEY_STEP),
  "+": (camera) => camera.zoomed(ZOOM_STEP),
  "=": (camera) => camera.zoomed(ZOOM_STEP),
  "-": (camera) => camera.zoomed(1 / ZOOM_STEP),
  0: (camera) => camera.fitted(),
};

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Handlers} handlers
 */
export function listenTo(canvas, handlers) {
  listenToPointers(canvas, handlers);
  canvas.addEventListener("wheel", (event) => turn(event, handlers), { passive: false });
  canvas.addEventListener("keydown", (event) => {
    const isTheBrowsers = event.ctrlKey || event.metaKey || event.altKey;
    if (isTheBrowsers || !Object.hasOwn(MOVES, event.key)) return;
    event.preventDefault();
    handlers.move(MOVES[event.key](handlers.camera()));
  });
}

/**
 * @param {WheelEvent} event
 * @param {Handlers} handlers
 */
function turn(event, { camera, move }) {
  // With nothing left to zoom out of, the wheel scrolls the page, so the map traps nobody.
  if (event.deltaY >= 0 && camera().zoom === 1 && !event.ctrlKey) return;
  event.preventDefault();
  const pixels = event.deltaMode === 0 ? event.deltaY : event.deltaY * PIXELS_IN_A_LINE;
  // A pinch on a touchpad arrives as small turns with Ctrl.
  const speed = event.ctrlKey ? 4 * ZOOM_FOR_A_PIXEL : ZOOM_FOR_A_PIXEL;
  move(camera().zoomed(Math.exp(-pixels * speed), event.offsetX, event.offsetY));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Handlers} handlers
 */
function listenToPointers(canvas, { camera, move, tap, tapAgain, hover }) {
  /** @type {Map<number, Pointer>} */
  const pressed = new Map();
  /** @type {Pointer | null} Where the press began, for as long as it may be a tap. */
  let tapped = null;
  const noteTap = listenForRepeats(tapAgain);

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointerOf(event));
    tapped = pressed.size === 1 ? pointerOf(event) : null;
  });
  canvas.addEventListener("pointermove", (event) => {
    const pointer = pointerOf(event);
    if (!pressed.has(event.pointerId)) {
      hover(pointer);
      return;
    }
    const isStillATap = tapped !== null && distance(tapped, pointer) <= pointer.reach / 2;
    if (isStillATap) return;
    tapped = null;
    const before = [...pressed.values()];
    pressed.set(event.pointerId, pointer);
    // Over the whole map, one finger scrolls the page. See `touch-action` in the styles.
    const isASwipe = event.pointerType === "touch" && pressed.size === 1 && camera().zoom === 1;
    if (!isASwipe) move(followed(camera(), before, [...pressed.values()]));
  });
  canvas.addEventListener("lostpointercapture", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => hover(null));
  canvas.addEventListener("pointerup", (event) => {
    if (tapped) {
      noteTap(event, tapped);
      tap(tapped);
    }
    tapped = null;
  });
  // Or a click would follow, on whatever the tap has put under the finger.
  canvas.addEventListener("touchend", (event) => {
    if (event.cancelable) event.preventDefault();
  });
}

/**
 * A tap opens the details, which move the page. So the second press of a double click may land on
 * anything, and is kept from it.
 * @param {Handlers["tapAgain"]} tapAgain
 * @returns {(event: PointerEvent, pointer: Pointer) => void} To be told of each tap.
 */
function listenForRepeats(tapAgain) {
  /** @type {{event: PointerEvent, pointer: Pointer} | null} */
  let last = null;
  let isARepeat = false;
  const press = (/** @type {PointerEvent} */ event) => {
    if (last === null) return;
    const isSoon = event.timeStamp - last.event.timeStamp < MILLISECONDS_TO_REPEAT;
    isARepeat = isSoon && distance(last.event, event) <= last.pointer.reach;
    if (!isARepeat) return;
    event.stopPropagation();
    tapAgain(last.pointer);
  };
  const swallow = (/** @type {MouseEvent} */ event) => {
    const isOfTheKeyboard = event.detail === 0;
    if (!isARepeat || isOfTheKeyboard) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", press, { capture: true });
  addEventListener("mousedown", swallow, { capture: true });
  addEventListener("click", swallow, { capture: true });
  return (event, pointer) => {
    last = { event, pointer };
  };
}

/**
 * What lay under the fingers stays under them.
 * @param {Camera} camera
 * @param {Point[]} before
 * @param {Point[]} after
 */
function followed(camera, before, after) {
  const [from, to] = [middle(before), middle(after)];
  const dragged = camera.dragged(to.x - from.x, to.y - from.y);
  if (after.length < 2) return dragged;
  const spread = distance(after[0], after[1]) / distance(before[0], before[1]);
  return Number.isFinite(spread) ? dragged.zoomed(spread, to.x, to.y) : dragged;
}

/** @param {PointerEvent} event */
function pointerOf({ offsetX, offsetY, pointerType }) {
  return { x: offsetX, y: offsetY, reach: pointerType === "touch" ? FINGER_REACH : MOUSE_REACH };
}

/** @param {Point[]} points */
function middle(points) {
  const mean = (/** @type {"x" | "y"} */ axis) =>
    points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/**
 * @param {Point} one
 * @param {Point} other
 */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}
