// Long lists, shown a piece at a time.

import { button } from "./dom.js";
import { rememberPlace, unfolded } from "./place.js";
import { counted, whole } from "./words.js";

/**
 * @template Item
 * @typedef {object} Paging
 * @property {(string | null)[]} name What tells this list from any other, in any view.
 * @property {number} first How many items to show at once.
 * @property {number} [urgent] Of those, how many cannot wait until the screen has been painted.
 * @property {string} noun
 * @property {(item: Item) => HTMLElement} render
 * @property {(shown: number) => void} [onShown]
 */

const AT_A_TIME = 500;
const MILLISECONDS_TO_PAINT = 30;

/**
 * Appends the first items to the list, and returns the button that appends more.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {Paging<Item>} paging
 */
export function paged(list, items, { name, first, urgent, noun, render, onShown }) {
  let shown = 0;
  const key = JSON.stringify(name);
  const more = button("", () => {
    const [next] = extend(AT_A_TIME);
    const control = next.querySelector("a, button");
    if (control === null) next.tabIndex = -1;
    (control instanceof HTMLElement ? control : next).focus();
    unfolded.set(key, shown);
    rememberPlace();
  });
  more.className = "more";

  /** @param {number} count */
  function extend(count) {
    const added = items.slice(shown, shown + count).map(render);
    list.append(...added);
    shown += added.length;
    const left = items.length - shown;
    more.hidden = left === 0;
    more.dataset.leftOut = `… and ${counted(left, `more ${noun}`)}, not listed here`;
    more.textContent =
      left > AT_A_TIME
        ? `Show ${whole(AT_A_TIME)} more of ${counted(left, noun)} left`
        : `Show ${counted(left, `more ${noun}`)}`;
    onShown?.(shown);
    return added;
  }

  // A button for one more item would take that item's room.
  const usual = items.length === first + 1 ? items.length : first;
  const wanted = Math.max(usual, unfolded.get(key) ?? 0);
  extend(Math.min(urgent ?? wanted, wanted));
  if (shown < Math.min(wanted, items.length)) {
    afterPainting(() => {
      const isStillWanted = more.isConnected && shown < wanted;
      if (isStillWanted) extend(wanted - shown);
    });
  }
  return more;
}

/** @param {() => void} action */
function afterPainting(action) {
  requestAnimationFrame(() => setTimeout(action, MILLISECONDS_TO_PAINT));
}
