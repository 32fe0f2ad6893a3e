// The URL's hash holds the view and its query, so that links, reloading and the back button work. This module
// moves between such places, and keeps the scroll position and the focus of each.
import { focusByKey, keyOf } from "./dom.js";

/**
 * @typedef {"load" | "link" | "form" | "pager" | "history"} Cause
 * @typedef {{scroll: number, focus: string}} Place
 */

/** @type {Map<number, Place>} By the id of their entry in the history. */
const places = new Map();
let entry = 0;
/** @type {(cause: Cause, place?: Place) => void} */
let onArrival = () => {};

/** @returns {{view: string, query: URLSearchParams}} */
export function here() {
  const [view, query] = location.hash.slice(1).split(/\?(.*)/);
  return { view, query: new URLSearchParams(query) };
}

function leave() {
  places.set(entry, { scroll: scrollY, focus: keyOf(document.activeElement || document.body) });
}

/** @type {(cause: Cause) => void} */
function arrive(cause) {
  if (!history.state) history.replaceState(Math.random(), "");
  entry = history.state;
  onArrival(cause, cause === "history" ? places.get(entry) : undefined);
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
  scrollTo(0, place.scroll);
  focusByKey(document.body, place.focus);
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
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href^='#']");
    if (!link || !isPlainClick(event)) return;
    event.preventDefault();
    go(String(link.getAttribute("href")), "link");
  });
  arrive("load");
}
