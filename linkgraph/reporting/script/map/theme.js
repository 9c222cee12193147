// The colours of the map, which the style sheet sets for light, dark and paper.

/** @typedef {ReturnType<typeof themeOf>} Theme */

/** @param {Element} canvas */
export function themeOf(canvas) {
  const style = getComputedStyle(canvas);
  const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  return {
    /** @type {keyof Shade} */
    mode: style.colorScheme === "dark" ? "dark" : "light",
    font: style.fontFamily,
    ground: read("ground"),
    ink: read("ink"),
    muted: read("muted"),
    line: read("line"),
    lineIn: read("line-in"),
    lineOut: read("line-out"),
    negative: read("negative"),
  };
}

/**
 * @param {string} color As #rrggbb.
 * @param {string} other
 * @param {number} share Of the other.
 */
export function mixed(color, other, share) {
  const far = channelsOf(other);
  const channels = channelsOf(color).map((own, at) => Math.round(own + (far[at] - own) * share));
  return `rgb(${channels.join(" ")})`;
}

/**
 * The colour of text that can be read on another.
 * @param {string} color
 */
export function inkOn(color) {
  const [red, green, blue] = channelsOf(color);
  return 0.3 * red + 0.59 * green + 0.11 * blue < 135 ? "white" : "black";
}

/** @param {string} color */
function channelsOf(color) {
  return [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
}
