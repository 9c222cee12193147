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
  const channels = [1, 3, 5].map((at) => {
    const [own, far] = [color, other].map((hex) => Number.parseInt(hex.slice(at, at + 2), 16));
    return Math.round(own + (far - own) * share);
  });
  return `rgb(${channels.join(" ")})`;
}
