import { ask } from "./api.js";
import { counted, element, fill, pageLink, readable, setTitle } from "./dom.js";
import { bindForm } from "./forms.js";
import { fillPager } from "./pager.js";

const RESULTS_ON_A_PAGE = 10;

bindForm("query", "search");

/** @type {(result: any) => HTMLElement} */
function resultItem(result) {
  const parts = result.snippet_parts.map((/** @type {string} */ part, /** @type {number} */ i) => (i % 2 ? element("mark", {}, part) : part));
  return element("li", {}, pageLink(result), element("p", { className: "address" }, readable(result.url)), element("p", { dir: "auto" }, ...parts));
}

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showSearch(query, signal) {
  if (!query.has("q")) {
    fill("results", []);
    fillPager("results", RESULTS_ON_A_PAGE, 0);
    return false;
  }
  setTitle(`Search: ${query.get("q")}`);
  const found = await ask("search", [...query, ["limit", RESULTS_ON_A_PAGE]], signal);
  const pending = found.unindexed ? `, with ${counted(found.unindexed, "page")} still to be indexed` : "";
  fill("results", found.results.map(resultItem));
  fillPager("results", RESULTS_ON_A_PAGE, found.total, `${found.total_is_exact ? "" : "about "}${counted(found.total, "result")}${pending}`);
  return found.unindexed > 0;
}
