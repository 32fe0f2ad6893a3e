import { advise } from "./advice.js";
import { ask, pause } from "./api.js";
import { showBuilds } from "./builds.js";
import { showCorpus, showGap } from "./corpus_status.js";
import { showCrawl } from "./crawl.js";
import { byId, say, sentence, setTitle } from "./dom.js";
import { showEntry } from "./entry.js";
import { clearFieldError, fillForm, showFieldError } from "./forms.js";
import { showGraph } from "./graph.js";
import { finishArrival, here, startNavigation } from "./navigation.js";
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
  builds: showBuilds,
}));
let current = new AbortController();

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

/** @type {(error: any) => void} */
function showError(error) {
  if (error.status === 503) return say("no-store", sentence(error.message));
  say("no-store", "");
  const isNew = byId("error").hidden;
  advise("error", sentence(error.message));
  if (isNew) byId("error").scrollIntoView({ block: "nearest" });
}

/** @type {(section: any, error: any) => void} */
function showFailure(section, error) {
  section.classList.add("failed");
  const form = section.querySelector("form");
  const field = form && (error.status === 400 || error.status === 404) && form.elements[error.parameter || form.dataset.field];
  if (field) showFieldError(field, error.message);
  else showError(error);
}

/**
 * A result is out of date when this changes, as at the end of a run. During a run it stays the same.
 * @type {(status: any) => string}
 */
const stageOf = (status) => (status.state === "running" ? "running" : JSON.stringify([status.store, status.pages, status.requests, status.work]));

/**
 * Shows the view, and keeps it true until it is left.
 * @type {(name: string, signal: AbortSignal) => Promise<void>}
 */
async function keepShowing(name, signal) {
  const section = byId(`view-${name}`);
  const show = VIEWS.get(name) || showCrawl;
  let drawing = new AbortController();
  signal.addEventListener("abort", () => drawing.abort());
  for (let isDue = true, isFirst = true, shownStage = ""; !signal.aborted; isFirst = false) {
    const status = ask("status", {}, signal).then((answer) => {
      showCorpus(name, answer);
      return answer;
    });
    const stage = status.then(stageOf, () => "");
    try {
      if (!isFirst) isDue = ![shownStage, "running"].includes(stageOf(await status)) || isDue;
      if (isDue) {
        drawing.abort();
        drawing = new AbortController();
        clearFieldError();
        [isDue] = await Promise.all([show(here().query, drawing.signal, status), status]);
        section.classList.remove("failed");
      }
      if (!section.classList.contains("failed")) say("error", "");
      say("no-store", "");
    } catch (thrown) {
      if (signal.aborted) return;
      const error = /** @type {any} */ (thrown);
      const isServerAway = error.status === 0 || error.status === 503;
      if (isServerAway && !isDue) showError(error); // A result that was whole stays.
      else showFailure(section, error);
      isDue = isServerAway ? isDue : name === "crawl";
    }
    if (signal.aborted) return;
    section.classList.remove("unloaded");
    section.setAttribute("aria-busy", "false");
    if (isFirst) finishArrival();
    shownStage = (await stage) || shownStage;
    await pause(1);
  }
}

startNavigation((cause) => {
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
  keepShowing(name, current.signal);
});
