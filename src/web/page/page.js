import { ask } from "./api.js";
import { address, byId, counted, element, fill, pageLink, readable, say, setTitle } from "./dom.js";
import { entryCard } from "./entry_card.js";
import { fillPager } from "./pager.js";

const BACKLINKS_ON_A_PAGE = 200;
/** @type {Record<string, string>} */
const WITHOUT_PAGE = { gone: "Dead link", failed: "Given up", missing: "Missing", queued: "Queued", skipped: "Skipped", fringe: "On another site" };

/** @type {(id: string, pages: any[]) => void} */
const fillLinks = (id, pages) => fill(id, pages.map((page) => element("li", {}, pageLink(page))));

/** @type {(page: any) => void} */
function showContent(page) {
  say("page-title", page.title || WITHOUT_PAGE[page.kind] || "No title");
  Object.assign(byId("page-graph"), { href: address("graph", { url: page.url }), hidden: !page.title && page.kind !== "fringe" });
  Object.assign(byId("page-address"), { href: /^https?:/.test(page.url) ? page.url : "", textContent: readable(page.url) });
  const facts = [page.reason, page.lang, page.fetched_at && `fetched ${page.fetched_at.slice(0, 10)}`, ...page.categories];
  say("page-facts", facts.filter(Boolean).join(" · "));
  fill("page-entries", page.entries.map((/** @type {any} */ entry) => entryCard(entry)));
  byId("links-card").hidden = page.links.length === 0;
  say("links-title", `Links to ${counted(page.links.length, "page")}`);
  fillLinks("links", page.links);
  byId("text-card").hidden = !page.text;
  fill("page-text", page.text.split("\n").filter(Boolean).map((/** @type {string} */ line) => element("p", { dir: "auto", lang: page.lang }, line)));
}

let shown = { url: "", content: "" };

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showPage(query, signal) {
  const url = query.get("url") || "";
  if (url !== shown.url) byId("view-page").classList.add("unloaded");
  const page = await ask("page", [...query, ["limit", BACKLINKS_ON_A_PAGE]], signal);
  setTitle(`Page: ${page.title || readable(page.url)}`);
  const content = JSON.stringify([page.url, page.kind, page.text, page.entries, page.links]);
  if (content !== shown.content) showContent(page);
  shown = { url, content };
  say("backlinks-title", `Linked from ${counted(page.backlinks_total, "page")}${page.unindexed ? " so far" : ""}`);
  fillLinks("backlinks", page.backlinks);
  fillPager("backlinks", BACKLINKS_ON_A_PAGE, page.backlinks_total);
  return page.unindexed > 0;
}
