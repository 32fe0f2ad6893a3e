import { ApiError, ask, pause } from "./api.js";
import { showCrawl } from "./crawl.js";
import { byId, counted, say, sentence, setTitle } from "./dom.js";
import { showEntry } from "./entry.js";
import { clearFieldError, fillForm, showFieldError } from "./forms.js";
import { showGraph } from "./graph.js";
import { here, restore, startNavigation } from "./navigation.js";
import { showPage } from "./page.js";
import { showQuality } from "./quality.js";
import { showSearch } from "./search.js";
import { showWords } from "./words.js";

/**
 * A view returns true to be shown again after a second.
 * @type {Map<string, (query: URLSearchParams, signal: AbortSignal, status: Promise<any>) => Promise<boolean>>}
 */
const VIEWS = new Map(Object.entries({
  crawl: showCrawl, words: showWords, entry: showEntry, search: showSearch, page: showPage, graph: showGraph, quality: showQuality,
}));
let current = new AbortController();
let whyIncomplete = "";

/** @type {(name: string) => void} */
function showGap(name) {
  say("incomplete", whyIncomplete && name !== "crawl" ? `The corpus is incomplete: ${whyIncomplete}` : "");
}

/** @type {(name: string, status: any) => void} */
function showCorpus(name, status) {
  const hosts = [...new Set(status.start_urls.map((/** @type {string} */ url) => new URL(url).host))];
  say("site", hosts.length > 1 ? counted(hosts.length, "site") : hosts.join());
  whyIncomplete = status.why_incomplete;
  showGap(name);
}

/**
 * Each link of the menu leads back to its view as it was left.
 * @type {(name: string) => void}
 */
function showInMenu(name) {
  sessionStorage.setItem(`query of ${name}`, location.hash.replace(/^[^?]*/, ""));
  for (const link of document.querySelectorAll("nav a")) {
    const view = /** @type {HTMLElement} */ (link).dataset.key;
    link.setAttribute("href", `#${view}${sessionStorage.getItem(`query of ${view}`) || ""}`);
    if (view === name) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

/** @type {(section: any, error: any) => void} */
function showFailure(section, error) {
  section.classList.add("failed");
  if (error instanceof ApiError && error.status === 503) return say("no-store", sentence(error.message));
  const form = section.querySelector("form");
  const isRefusal = form && error instanceof ApiError && (error.status === 400 || error.status === 404);
  const field = isRefusal && form.elements[error.parameter || form.dataset.field];
  if (field) return showFieldError(field, error.message);
  say("no-store", "");
  const isNew = byId("error").hidden;
  say("error", error.message);
  if (isNew) byId("error").scrollIntoView({ block: "nearest" });
}

/**
 * Shows the view until it is left or needs no more updates. `onShown` runs after the first time.
 * @type {(name: string, signal: AbortSignal, onShown: () => void) => Promise<void>}
 */
async function keepShowing(name, signal, onShown) {
  const section = byId(`view-${name}`);
  for (let again = true, isFirst = true; again && !signal.aborted; isFirst = false) {
    const status = ask("status", {}, signal);
    try {
      const show = VIEWS.get(name) || showCrawl;
      [again] = await Promise.all([show(here().query, signal, status), status.then((answer) => showCorpus(name, answer))]);
      section.classList.remove("failed");
      say("error", "");
      say("no-store", "");
    } catch (error) {
      if (signal.aborted) return;
      showFailure(section, error);
      again = name === "crawl" || (error instanceof ApiError && error.status === 503);
    }
    if (signal.aborted) return;
    section.classList.remove("unloaded");
    section.setAttribute("aria-busy", "false");
    if (isFirst) onShown();
    await pause(1);
  }
}

startNavigation((cause, place) => {
  current.abort();
  current = new AbortController();
  const { view, query } = here();
  const name = VIEWS.has(view) ? view : "crawl";
  const section = byId(`view-${name}`);
  const wasOpen = !section.hidden;
  for (const other of VIEWS.keys()) byId(`view-${other}`).hidden = other !== name;
  showInMenu(name);
  showGap(name);
  setTitle(section.getAttribute("aria-label"));
  say("error", "");
  clearFieldError();
  // What a failed view still holds is not the result of anything that was asked.
  if (section.classList.contains("failed")) section.classList.replace("failed", "unloaded");
  section.setAttribute("aria-busy", "true");

  // Fields are written only here, never after a wait, when the user may be typing.
  const form = section.querySelector("form");
  if (form && cause !== "form" && cause !== "pager") fillForm(form, query);
  const start = (wasOpen && section.querySelector("[data-start]")) || (!String(query) && section.querySelector("[type=search]")) || section;
  const moves = cause === "link" || cause === "history";
  if (moves || (cause === "load" && start !== section)) start.focus({ preventScroll: true });
  if (moves) scrollTo(0, 0);
  if (place) restore(place);

  const before = { focus: document.activeElement, scroll: scrollY };
  keepShowing(name, current.signal, () => {
    // The content may not have been there yet. If the user has moved on since, that counts.
    if (place && document.activeElement === before.focus && scrollY === before.scroll) restore(place);
  });
});
