import { ask, pause } from "./api.js";
import { showCrawl } from "./crawl.js";
import { byId, counted, say } from "./dom.js";
import { showGraph } from "./graph.js";
import { showPage, showSearch } from "./search.js";
import { showWords } from "./words.js";

/**
 * A view returns true to be refreshed after a second.
 * @type {Map<string, (query: URLSearchParams, signal: AbortSignal) => Promise<boolean>>}
 */
const VIEWS = new Map(Object.entries({ crawl: showCrawl, words: showWords, search: showSearch, page: showPage, graph: showGraph }));
let current = new AbortController();

/** @type {(name: string, signal: AbortSignal) => Promise<void>} */
async function showCorpus(name, signal) {
  const status = await ask("status", {}, signal);
  const hosts = [...new Set(status.start_urls.map((/** @type {string} */ url) => new URL(url).host))];
  say("site", hosts.length > 1 ? counted(hosts.length, "site") : hosts.join());
  const gap = status.why_incomplete;
  say("incomplete", gap && name !== "crawl" ? `The corpus is incomplete: ${gap}` : "");
}

async function route() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const [asked, query] = location.hash.slice(1).split(/\?(.*)/);
  const name = VIEWS.has(asked) ? asked : "crawl";
  for (const other of VIEWS.keys()) byId(`view-${other}`).hidden = other !== name;
  for (const link of document.querySelectorAll("nav a")) {
    if (link.getAttribute("href") === (name === "page" ? "#search" : `#${name}`)) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  const main = byId("error").parentElement;
  main.setAttribute("aria-busy", "true");
  for (let again = true; again && !signal.aborted; await pause(1)) {
    let problem = "";
    try {
      await showCorpus(name, signal);
      again = await (VIEWS.get(name) || showCrawl)(new URLSearchParams(query), signal);
    } catch (error) {
      problem = error instanceof Error ? error.message : String(error);
      again = name === "crawl";
    }
    if (signal.aborted) return;
    say("error", problem);
    main.setAttribute("aria-busy", "false");
  }
}

addEventListener("hashchange", route);
route();
