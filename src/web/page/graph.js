import { ask } from "./api.js";
import { byId, counted, element, fill, link, readable, say, setTitle } from "./dom.js";
import { bindForm } from "./forms.js";
import { remember } from "./navigation.js";
import { Picture } from "./picture.js";

const MOST_LISTED = 200;

bindForm("centre", "graph");

/**
 * The lists offer all that the picture does, to those who use no pointer.
 * @type {(graph: any, index: number, query: URLSearchParams) => void}
 */
function showChosen(graph, index, query) {
  const node = graph.nodes[index];
  /** @type {(page: any) => HTMLElement} */
  const centreLink = (page) => link("graph", { ...Object.fromEntries(query), url: page.url }, page.title || readable(page.url));
  byId("chosen").scrollTop = 0;
  say("chosen-title", node ? node.title || readable(node.url) : "No page");
  fill("chosen-actions", node ? [link("page", { url: node.url }, "Open the page"), link("graph", { ...Object.fromEntries(query), url: node.url }, "Centre on it")] : []);
  for (const [id, heading, near, far] of /** @type {const} */ ([["chosen-links", "Links to", 0, 1], ["chosen-backlinks", "Linked from", 1, 0]])) {
    const pages = graph.links.filter((/** @type {number[]} */ pair) => pair[near] === index).map((/** @type {number[]} */ pair) => graph.nodes[pair[far]]);
    pages.sort((/** @type {any} */ a, /** @type {any} */ b) => (a.title || a.url).localeCompare(b.title || b.url));
    const items = pages.slice(0, MOST_LISTED).map(centreLink);
    if (pages.length > MOST_LISTED) items.push(link("page", { url: node.url }, "All of them…"));
    say(`${id}-title`, `${heading} ${counted(pages.length, "page")} here`);
    fill(id, items.map((/** @type {HTMLElement} */ item) => element("li", {}, item)));
  }
}

/** @type {(given: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showGraph(given, signal) {
  const query = new URLSearchParams([...given].filter(([name]) => name !== "chosen"));
  delete byId("canvas").dataset.settled;
  const graph = await ask("graph", query, signal);
  if (query.has("url") && graph.nodes.length) setTitle(`Graph: ${graph.nodes[0].title || readable(graph.nodes[0].url)}`);
  const cut = graph.more_nodes || graph.more_links ? ", which is a part of the whole" : "";
  const pending = graph.unindexed ? `; the links of ${counted(graph.unindexed, "page")} are not indexed yet` : "";
  say("graph-summary", `${counted(graph.nodes.length, "page")} and ${counted(graph.links.length, "link")}${cut}${pending}. Drag, zoom, or pick a page.`);
  showChosen(graph, Math.max(0, graph.nodes.findIndex((/** @type {any} */ node) => node.url === given.get("chosen"))), query);
  new Picture(byId("canvas"), graph, (index) => {
    showChosen(graph, index, query);
    if (graph.nodes.length) remember("chosen", graph.nodes[index].url);
  }, signal).layOut();
  return false;
}
