// What the reader is looking at. It lives in the address, so the browser's history holds it.

import { catchLostFocus, rememberPlace, restorePlace } from "./place.js";

const KEYS = /** @type {const} */ ([
  "view", // The tab.
  "open", // The name of the chosen node.
  "q", // The search.
  "by", // A grouping,
  "only", // and the one group of it that is selected.
  "color", // The grouping that colours the map.
  "at", // The map's centre and zoom.
  "sort", // The table's column,
  "order", // and "ascending" or "descending".
  "find", // The filter of the findings.
  "kind", // Their kind or severity.
  "page", // The one page whose findings are shown.
  "group", // "page" groups them by the page to edit.
]);

/**
 * @typedef {typeof KEYS[number]} Key
 * @typedef {Record<Key, string | null>} View
 * @typedef {Partial<View>} Change
 * @typedef {"load" | "history" | "reader"} Origin What brought a view about.
 * @typedef {(view: View, origin: Origin) => void} Listener
 */

/** @type {{keys: Key[], listener: Listener}[]} */
const watchers = [];
let current = viewAt(location.hash);
/** @type {Key | null} */
let beingTyped = null;

addEventListener("popstate", () => {
  beingTyped = null;
  show(viewAt(location.hash), "history");
  restorePlace();
});

export function currentView() {
  return current;
}

/**
 * Calls the listener now, and whenever one of the keys changes.
 * @param {Key[]} keys
 * @param {Listener} listener
 */
export function watch(keys, listener) {
  watchers.push({ keys, listener });
  listener(current, "load");
}

/**
 * A step that Back undoes.
 * @param {Change} change
 */
export function go(change) {
  const next = { ...current, ...change };
  beingTyped = null;
  if (addressOf(next) === addressOf(current)) return;
  const focused = document.activeElement;
  rememberPlace();
  history.pushState(null, "", addressOf(next));
  show(next, "reader");
  catchLostFocus(focused);
}

/**
 * A change too small for a step of its own.
 * @param {Change} change
 */
export function adjust(change) {
  const next = { ...current, ...change };
  if (addressOf(next) === addressOf(current)) return;
  history.replaceState(history.state, "", addressOf(next));
  show(next, "reader");
}

/**
 * Ties a field to a key. All that is typed in one go is one step.
 * @param {HTMLInputElement} field
 * @param {Key} key
 */
export function bindText(field, key) {
  field.addEventListener("input", () => {
    const step = beingTyped === key ? adjust : go;
    step({ [key]: field.value || null });
    beingTyped = key;
  });
  watch([key], (view) => {
    const text = view[key] ?? "";
    if (field.value !== text) field.value = text;
  });
}

/**
 * Ties a menu to a key. Its first option stands for none, and for any that it lacks.
 * @param {HTMLSelectElement} menu
 * @param {Key} key
 */
export function bindChoice(menu, key) {
  menu.addEventListener("change", () => go({ [key]: menu.selectedIndex ? menu.value : null }));
  watch([key], (view) => {
    menu.value = view[key] ?? "";
    menu.selectedIndex = Math.max(menu.selectedIndex, 0);
  });
}

/** @param {Change} view */
export function addressOf(view) {
  const parameters = new URLSearchParams();
  for (const key of KEYS) {
    const value = view[key];
    if (typeof value === "string") parameters.set(key, value);
  }
  return `#${String(parameters).replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
}

/** @param {string} hash */
function viewAt(hash) {
  const parameters = new URLSearchParams(hash.slice(1));
  return /** @type {View} */ (Object.fromEntries(KEYS.map((key) => [key, parameters.get(key)])));
}

/**
 * @param {View} next
 * @param {Origin} origin
 */
function show(next, origin) {
  const before = current;
  current = next;
  for (const { keys, listener } of watchers) {
    if (keys.some((key) => before[key] !== next[key])) listener(current, origin);
  }
}
