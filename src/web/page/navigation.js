// The URL's hash holds the view and its query, so that links, reloading and the back button work. This module
// moves between such places, and keeps the scroll position and the focus of each.
import { address, controlsWithKey, focusByKey, keyOf } from "./dom.js";

/**
 * @typedef {"load" | "link" | "form" | "pager" | "history"} Cause
 * @typedef {{scroll: number, focus: string, focusIndex: number, open: boolean[], panels: number[]}} Place
 */

const MOST_PLACES_SAVED = 100;

/** @type {Map<number, Place>} By the id of their entry in the history. */
const places = new Map(JSON.parse(sessionStorage.getItem("visited places") || "[]"));
let entry = 0;
/** @type {Place | undefined} Where to go once the view has its content, unless the user moves first. */
let awaited;
/** @type {(cause: Cause) => void} */
let onArrival = () => {};

/** @returns {{view: string, query: URLSearchParams}} */
export function here() {
  const [view, query] = location.hash.slice(1).split(/\?(.*)/);
  return { view, query: new URLSearchParams(query) };
}

const foldedTables = () => /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll("section:not([hidden]) .result details")]);

const panels = () => [...document.querySelectorAll("section:not([hidden]) .panel")];

function leave() {
  if (awaited) return;
  const focused = /** @type {HTMLElement} */ (document.activeElement || document.body);
  const focus = keyOf(focused);
  const focusIndex = controlsWithKey(document.body, focus).indexOf(focused);
  const open = foldedTables().map((details) => details.open);
  places.set(entry, { scroll: scrollY, focus, focusIndex, open, panels: panels().map((panel) => panel.scrollTop) });
}

/** @type {(cause: Cause) => void} */
function arrive(cause) {
  if (!history.state) history.replaceState(Math.random(), "");
  entry = history.state;
  awaited = places.get(entry);
  onArrival(cause);
  if (awaited) restore(awaited);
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

/**
 * Notes a choice in the address, without showing the view anew.
 * @type {(name: string, value: string) => void}
 */
export function remember(name, value) {
  const { view, query } = here();
  if (query.get(name) === value) return;
  query.set(name, value);
  history.replaceState(history.state, "", address(view, query));
}

/** Returns to where the user was in this view. Call it when the view has its content. */
export function finishArrival() {
  if (awaited) restore(awaited);
  awaited = undefined;
}

/** @type {(place: Place) => void} */
function restore(place) {
  const tables = foldedTables();
  if (tables.length === place.open.length) tables.forEach((details, i) => (details.open = place.open[i]));
  scrollTo(0, place.scroll);
  panels().forEach((panel, i) => (panel.scrollTop = place.panels[i]));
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
  for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    // Alt and the side buttons of a mouse go through the history.
    addEventListener(type, (/** @type {any} */ event) => {
      if (!event.altKey && !event.metaKey && !event.button) awaited = undefined;
    }, { capture: true, passive: true });
  }
  addEventListener("pagehide", () => {
    leave();
    sessionStorage.setItem("visited places", JSON.stringify([...places].slice(-MOST_PLACES_SAVED)));
  });
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href^='#']");
    if (!link || !isPlainClick(event)) return;
    event.preventDefault();
    go(String(link.getAttribute("href")), "link");
  });
  arrive("load");
}
