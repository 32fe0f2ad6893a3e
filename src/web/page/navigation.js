// The URL's hash holds the view and its query, so that links, reloading and the back button work. This module
// moves between such places, and keeps the scroll position and the focus of each.
import { controlsWithKey, focusByKey, keyOf } from "./dom.js";

/**
 * @typedef {"load" | "link" | "form" | "pager" | "history"} Cause
 * @typedef {{scroll: number, focus: string, focusIndex: number, open: boolean[]}} Place
 */

const MOST_PLACES_SAVED = 100;

/** @type {Map<number, Place>} By the id of their entry in the history. */
const places = new Map(JSON.parse(sessionStorage.getItem("places") || "[]"));
let entry = 0;
/** @type {(cause: Cause, place?: Place) => void} */
let onArrival = () => {};

/** @returns {{view: string, query: URLSearchParams}} */
export function here() {
  const [view, query] = location.hash.slice(1).split(/\?(.*)/);
  return { view, query: new URLSearchParams(query) };
}

const foldedTables = () => /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll("section:not([hidden]) .result details")]);

function leave() {
  const focused = /** @type {HTMLElement} */ (document.activeElement || document.body);
  const focus = keyOf(focused);
  const focusIndex = controlsWithKey(document.body, focus).indexOf(focused);
  places.set(entry, { scroll: scrollY, focus, focusIndex, open: foldedTables().map((details) => details.open) });
}

/** @type {(cause: Cause) => void} */
function arrive(cause) {
  if (!history.state) history.replaceState(Math.random(), "");
  entry = history.state;
  onArrival(cause, places.get(entry));
}

/**
 * It takes effect at once, so the next key press already goes to the new view.
 * @type {(hash: string, cause: Cause, replaces?: boolean) => void}
 */
export function go(hash, cause, replaces = false) {
  leave();
  if (replaces || hash === location.hash) history.replaceState(null, "", hash);
  else history.pushState(null, "", hash);
  arrive(cause);
}

/** @type {(place: Place) => void} */
export function restore(place) {
  const tables = foldedTables();
  if (tables.length === place.open.length) tables.forEach((details, i) => (details.open = place.open[i]));
  scrollTo(0, place.scroll);
  focusByKey(document.body, place.focus, place.focusIndex);
}

/**
 * Other clicks open a tab or a window, and are left to the browser.
 * @type {(event: MouseEvent) => boolean}
 */
export const isPlainClick = (event) => !(event.defaultPrevented || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

/** @type {(handler: typeof onArrival) => void} */
export function startNavigation(handler) {
  onArrival = handler;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => {
    leave();
    arrive("history");
  });
  addEventListener("pagehide", () => {
    leave();
    sessionStorage.setItem("places", JSON.stringify([...places].slice(-MOST_PLACES_SAVED)));
  });
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href^='#']");
    if (!link || !isPlainClick(event)) return;
    event.preventDefault();
    go(String(link.getAttribute("href")), "link");
  });
  arrive("load");
}
