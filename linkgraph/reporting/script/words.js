// Wording.

const WHOLE = new Intl.NumberFormat("en");
const FULL = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 7,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});
const BRIEF = new Intl.NumberFormat("en", {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: "morePrecision",
});

/** @param {number} count */
export function whole(count) {
  return WHOLE.format(count);
}

/**
 * @param {number} weight
 * @param {{isBrief?: boolean}} [options]
 */
export function weightText(weight, { isBrief = false } = {}) {
  const size = Math.abs(weight);
  const hasManyZeros = size >= 1e15 || (size > 0 && size < 1e-6);
  if (hasManyZeros) return weight.toExponential(isBrief ? 2 : 6);
  return (isBrief ? BRIEF : FULL).format(weight);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Cuts out the middle, as both ends of a path carry meaning.
 * @param {string} text
 * @param {number} longest
 */
export function shortened(text, longest) {
  if (text.length <= longest) return text;
  const tail = Math.floor((longest - 1) / 2);
  return `${text.slice(0, longest - 1 - tail)}…${text.slice(-tail)}`;
}

/**
 * Without the controls and the marks that would turn the text round it backwards.
 * @param {string} text
 */
export function printable(text) {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, "\ufffd");
}
