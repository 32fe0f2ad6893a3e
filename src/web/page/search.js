import { ask } from "./api.js";
import { address, bindForm, byId, counted, element, fillForm, fillPager, pageLink, readable, say } from "./dom.js";

const RESULTS_ON_A_PAGE = 10;

bindForm("query", "search");
addEventListener("hashchange", () => delete byId("query").dataset.filled);

/** @type {(result: any) => HTMLElement} */
function resultItem(result) {
  const parts = result.snippet_parts.map((/** @type {string} */ part, /** @type {number} */ i) => (i % 2 ? element("mark", {}, part) : part));
  return element("li", {}, pageLink(result), element("p", { className: "address" }, readable(result.url)), element("p", { dir: "auto" }, ...parts));
}

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showSearch(query, signal) {
  const form = byId("query");
  if (!form.dataset.filled) fillForm("query", query); // Only once, so a refresh keeps what was typed.
  form.dataset.filled = "yes";
  if (!query.has("q")) form.elements.q.focus();
  const found = query.has("q") ? await ask("search", [...query, ["limit", RESULTS_ON_A_PAGE]], signal) : { results: [], total: 0 };
  const pending = found.unindexed ? `, with ${counted(found.unindexed, "page")} still to be indexed` : "";
  say("total", query.has("q") ? `${found.total_is_exact ? "" : "About "}${counted(found.total, "result")}${pending}` : "");
  byId("results").replaceChildren(...found.results.map(resultItem));
  fillPager("results-pager", "search", query, RESULTS_ON_A_PAGE, found.total);
  return found.unindexed > 0;
}

/** @type {(entry: any) => HTMLElement} */
function entryBlock(entry) {
  const senses = entry.senses.map((/** @type {any} */ sense) =>
    element("li", { dir: "auto" }, ...sense.labels.map((/** @type {string} */ label) => element("span", { className: "badge" }, label)), sense.gloss),
  );
  const facts = [entry.lang, entry.pos, ...entry.ipa].join(" · ");
  return element(
    "div", { className: "entry" },
    element("b", {}, entry.word), element("span", { className: "muted" }, ` ${facts}`), element("ol", {}, ...senses),
    element("div", { className: "muted" }, entry.forms.length ? `Forms: ${entry.forms.join(", ")}` : ""),
  );
}

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showPage(query, signal) {
  const view = byId("view-page");
  if (view.dataset.shown !== String(query)) view.replaceChildren();
  view.dataset.shown = String(query);
  const page = await ask("page", query, signal);
  /** @type {(title: string, children: HTMLElement[]) => HTMLElement[]} */
  const card = (title, children) => (children.length ? [element("div", { className: "card" }, element("h2", {}, title), ...children)] : []);
  const facts = [page.kind, page.lang, page.fetched_at && `fetched ${page.fetched_at.slice(0, 10)}`, ...page.categories];
  const shown = page.backlinks.length < page.backlinks_total ? `, ${page.backlinks.length} of them here` : "";
  view.replaceChildren(
    element(
      "div", { className: "card" },
      element("div", { className: "spread" }, element("h1", { dir: "auto" }, page.title || "Not fetched"), element("a", { href: address("graph", { url: page.url }) }, "Show in the graph")),
      element("a", { className: "address", href: /^https?:/.test(page.url) ? page.url : "", rel: "noreferrer" }, readable(page.url)),
      element("p", { className: "muted" }, facts.filter(Boolean).join(" · ")),
    ),
    ...card("Entries", page.entries.map(entryBlock)),
    ...card(`Linked from ${counted(page.backlinks_total, "page")}${shown}${page.unindexed ? " so far" : ""}`, [element("div", { className: "links" }, ...page.backlinks.map(pageLink))]),
    ...card("Text", page.text.split("\n").filter(Boolean).map((/** @type {string} */ line) => element("p", { dir: "auto", lang: page.lang }, line))),
  );
  return page.unindexed > 0;
}
