import { ask } from "./api.js";
import { address, byId, counted, element, fill, pageLink, readable, say, setTitle } from "./dom.js";
import { entryCard } from "./entry_card.js";
import { KINDS } from "./findings.js";
import { fillPager } from "./pager.js";

const BACKLINKS_ON_A_PAGE = 200;
/** @type {Record<string, string>} */
const WITHOUT_PAGE = { gone: "Dead link", failed: "Given up", missing: "Missing", queued: "Queued", skipped: "Skipped", fringe: "On another site" };

/** @type {(id: string, pages: any[]) => void} */
const fillLinks = (id, pages) => fill(id, pages.map((page) => element("li", {}, pageLink(page))));

/**
 * Lists the page's own findings. `query` may add one that Quality has found by comparing pages.
 * @type {(page: any, query: URLSearchParams) => string[]}
 */
function findingsOf(page, query) {
  const { quality } = page;
  const own = KINDS.flatMap((kind) => quality[kind.name].map((/** @type {any} */ finding) =>
    `${kind.heading}: ${finding[kind.detail]}${finding.example_text ? `, such as “${finding.example_text}”` : ""} (${counted(finding.count, "time")})`));
  const asked = KINDS.filter((kind) => kind.name === query.get("finding")).map((kind) => `${kind.heading}: ${query.get("detail")}`);
  /** @type {(text: string) => number} */
  const isAsked = (text) => Number(asked.some((start) => text.startsWith(start)));
  own.sort((a, b) => isAsked(b) - isAsked(a));
  const compared = KINDS.slice(-2).filter((kind) => kind.name === query.get("finding")).map((kind) => `${kind.heading}: “${query.get("form")}”`);
  return [
    ...(page.degraded ? ["The page is degraded: a template on it is missing or has failed."] : []),
    ...compared,
    ...(query.get("finding") === "pages_without_entry" && !page.entries.length ? ["No entry could be read from the page."] : []),
    ...(quality.entries_without_sense ? [`Entries without a sense: ${quality.entries_without_sense}`] : []),
    ...own,
  ];
}

/** @type {(page: any) => void} */
function showContent(page) {
  say("page-title", page.title || WITHOUT_PAGE[page.kind] || "No title");
  Object.assign(byId("page-graph"), { href: address("graph", { url: page.url }), hidden: !page.title && page.kind !== "fringe" });
  Object.assign(byId("page-address"), { href: /^https?:/.test(page.url) ? page.url : "", textContent: readable(page.url) });
  const facts = [page.reason, page.lang, page.fetched_at && `fetched ${page.fetched_at.slice(0, 10)}`];
  say("page-facts", facts.filter(Boolean).join(" · "));
  fill("page-entries", page.entries.map((/** @type {any} */ entry) => entryCard(entry, page)));
  byId("categories-card").hidden = page.categories.length === 0;
  say("categories-title", `Categories (${page.categories.length})`);
  fill("categories", page.categories.map((/** @type {string} */ name) => element("li", { dir: "auto" }, name)));
  byId("links-card").hidden = page.links.length === 0;
  say("links-title", `Links to ${counted(page.links.length, "page")}`);
  fillLinks("links", [...page.links].sort((a, b) => Number(!a.title) - Number(!b.title) || (a.title || a.url).localeCompare(b.title || b.url)));
  byId("text-card").hidden = !page.text;
  fill("page-text", page.text.split("\n").filter(Boolean).map((/** @type {string} */ line) => element("p", { dir: "auto", lang: page.lang }, line)));
}

let shown = { url: "", content: "" };

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showPage(query, signal) {
  const url = query.get("url") || "";
  if (url !== shown.url) byId("view-page").classList.add("unloaded");
  const page = await ask("page", { url, offset: query.get("offset") || 0, limit: BACKLINKS_ON_A_PAGE }, signal);
  setTitle(`Page: ${page.title || readable(page.url)}`);
  const content = JSON.stringify([page.url, page.kind, page.text, page.entries, page.links]);
  if (content !== shown.content) showContent(page);
  shown = { url, content };
  const findings = query.has("finding") || page.degraded ? findingsOf(page, query) : [];
  byId("page-findings-card").hidden = findings.length === 0;
  fill("page-findings", findings.map((text) => element("li", {}, text)));
  say("backlinks-title", `Linked from ${counted(page.backlinks_total, "page")}${page.unindexed ? " so far" : ""}`);
  fillLinks("backlinks", page.backlinks);
  fillPager("backlinks", BACKLINKS_ON_A_PAGE, page.backlinks_total);
  return page.unindexed > 0;
}
