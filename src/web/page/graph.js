import { ask } from "./api.js";
import { address, bindForm, byId, counted, element, fillForm, pageLink, say } from "./dom.js";
import { Picture } from "./picture.js";

bindForm("centre", "graph");

/** @type {(node: any) => void} */
function showChosen(node) {
  byId("chosen").hidden = !node;
  if (!node) return;
  const around = element("a", { href: address("graph", { url: node.url }) }, "Centre on it");
  byId("chosen").replaceChildren(element("b", {}, pageLink(node)), element("div", { className: "muted" }, `${node.kind} · `, around));
}

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showGraph(query, signal) {
  fillForm("centre", query);
  showChosen(null);
  const graph = await ask("graph", query, signal);
  const cut = graph.more_nodes || graph.more_links ? ", which is a part of the whole" : "";
  const pending = graph.unindexed ? `; the links of ${counted(graph.unindexed, "page")} are not indexed yet` : "";
  say("graph-summary", `${counted(graph.nodes.length, "page")} and ${counted(graph.links.length, "link")}${cut}${pending}. Drag, zoom, or pick a page.`);
  new Picture(byId("canvas"), graph, showChosen, signal).layOut();
  return false;
}
