// The words that a build has added and removed.
import { ask } from "./api.js";
import { byId, counted, element, fill, fillTable, link, say } from "./dom.js";
import { fillPager } from "./pager.js";

const CHANGES_ON_A_PAGE = 50;

/** @type {(url: string, query: any, text: string) => Node | string} */
export function wikiLink(url, query, text) {
  const rest = String(new URLSearchParams(query));
  const href = rest ? url + (url.includes("?") ? "&" : "?") + rest : url;
  return /^https?:/.test(url) ? element("a", { href, rel: "noreferrer" }, text) : text;
}

/**
 * Says what has caused a change, with a link to that edit on the wiki. Only MediaWiki gives revisions.
 * @type {(change: any, causes: any[]) => Node | string}
 */
function causeOf({ url, revision, previous_revision, page_removed }, causes) {
  if (!url) return "Not from a page";
  if (page_removed) return wikiLink(url, {}, "Its page was removed");
  if (!revision) return wikiLink(url, {}, "Its page, which names no revision");
  if (revision !== previous_revision) return wikiLink(url, { diff: revision, oldid: previous_revision || "prev" }, `Revision ${revision}`);
  const template = causes.find((cause) => cause.revision && !/^https?:/.test(cause.page));
  if (template) return wikiLink(url, { diff: template.revision, oldid: "prev" }, `Not edited; likely ${template.page}, revision ${template.revision}`);
  return "Its page was not edited: a template, another page or the configuration has changed";
}

/**
 * A removed word may have no entry any more, so it leads to its page, which shows what is left.
 * @type {(change: any, hasEntries: boolean) => HTMLElement}
 */
function wordCell({ word, change, url }, hasEntries) {
  if (url && (change === "removed" || !hasEntries)) return link("page", { url }, word);
  return hasEntries ? link("entry", { word }, word) : link("search", { q: `"${word}"` }, word);
}

/** @type {(build: any, query: URLSearchParams, hasEntries: boolean, signal: AbortSignal) => Promise<void>} */
export async function showChanges(build, query, hasEntries, signal) {
  const lists = build.manifest.outputs.filter((/** @type {any} */ { kind, file }) => kind === "words" && build.files.some((/** @type {any} */ each) => each.name === `${file}.changes.jsonl`));
  const list = lists.find((/** @type {any} */ each) => each.file === query.get("output")) || lists[0];
  byId("changes-card").hidden = !list;
  if (!list) return;
  const change = query.get("change") || "";
  const asked = { build: build.name, output: list.file, change, offset: query.get("offset") || 0, limit: CHANGES_ON_A_PAGE };
  const { total, changes } = await ask("builds/changes", asked, signal);
  say("changes-title", `${{ added: "Words added to", removed: "Words removed from" }[change] || "Added and removed words of"} ${list.file}`);
  fill("changes-choice", lists.map((/** @type {any} */ { file, added, removed }) => element(
    "li", {}, `${file}: `,
    link("builds", { build: build.name, output: file, change: "added" }, `${counted(added)} added`), ", ",
    link("builds", { build: build.name, output: file, change: "removed" }, `${counted(removed)} removed`),
  )));
  fillTable("changes", ["Word", "Change", "Cause"], changes.map((/** @type {any} */ each) => [
    wordCell(each, hasEntries),
    each.change,
    causeOf(each, build.manifest.likely_causes || []),
  ]));
  fillPager("changes", CHANGES_ON_A_PAGE, total);
  if (query.has("output") && scrollY === 0) byId("changes-card").scrollIntoView();
}
