// Long lists, shown a piece at a time.

import { button } from "./dom.js";
import { counted, whole } from "./words.js";

const AT_A_TIME = 500;

/**
 * Appends the first items to the list, and returns the button that appends more.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {object} options
 * @param {number} options.first
 * @param {string} options.noun
 * @param {(item: Item) => HTMLElement} options.render
 * @param {(shown: number) => void} [options.onShown]
 */
export function paged(list, items, { first, noun, render, onShown }) {
  let shown = 0;
  const more = button("", () => extend(AT_A_TIME)[0].querySelector("a")?.focus());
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
  extend(items.length === first + 1 ? items.length : first);
  return more;
}
