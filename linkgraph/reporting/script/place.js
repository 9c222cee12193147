// The reader's place in a view: how far it is scrolled, which lists are unfolded, and the focus.
// It is no part of the address, but each entry of the history keeps it for Back and for a reload.

import { byId } from "./dom.js";

/**
 * @typedef {object} Place
 * @property {number} scroll
 * @property {number} panelScroll
 * @property {{href: string, number: number} | null} link The one with the focus, among its like.
 * @property {[string, number][]} unfolded
 */

const MILLISECONDS_TO_REST = 150;

const panel = byId("details", HTMLElement);
/** How many items each list shows, if the reader has asked for more. */
export const unfolded = new Map(rememberedPlace()?.unfolded);

export function startPlace() {
  history.scrollRestoration = "manual";
  restorePlace();
  let resting = 0;
  const rememberAtRest = () => {
    clearTimeout(resting);
    resting = setTimeout(rememberPlace, MILLISECONDS_TO_REST);
  };
  addEventListener("scroll", rememberAtRest, { capture: true });
}

export function rememberPlace() {
  const focused = document.activeElement;
  const link =
    focused instanceof HTMLAnchorElement
      ? { href: focused.href, number: linksTo(focused.href).indexOf(focused) }
      : null;
  /** @type {Place} */
  const place = { scroll: scrollY, panelScroll: panel.scrollTop, link, unfolded: [...unfolded] };
  history.replaceState(place, "");
}

export function restorePlace() {
  const place = rememberedPlace();
  if (place === null) return;
  if (place.link) linksTo(place.link.href)[place.link.number]?.focus({ preventScroll: true });
  scrollTo(0, place.scroll);
  panel.scrollTop = place.panelScroll;
}

/**
 * A step may remove or hide the link that led to it. The keyboard then goes on in the new view.
 * @param {Element | null} focusedBefore
 */
export function catchLostFocus(focusedBefore) {
  const isStillThere = (/** @type {Element | null} */ one) => Boolean(one?.getClientRects().length);
  const focused = document.activeElement;
  const hasAPlace = focused !== document.body && isStillThere(focused);
  if (hasAPlace || focusedBefore === document.body) return;
  const landing = [...document.querySelectorAll(".landing")].find(isStillThere);
  if (landing instanceof HTMLElement) landing.focus({ preventScroll: true });
}

/** @returns {Place | null} */
function rememberedPlace() {
  return history.state;
}

/** @param {string} href */
function linksTo(href) {
  const links = document.querySelectorAll("a");
  return [...links].filter((link) => link.href === href && link.getClientRects().length);
}
