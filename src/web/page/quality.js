import { ask } from "./api.js";
import { counted, element, fill, fillTiles, pageLink, say, tableRows } from "./dom.js";
import { showFailures } from "./failures.js";

/** Each kind of finding: its field in the report, the field of its detail, and its heading. */
const KINDS = [
  ["lua_errors", "message", "Lua errors"],
  ["limits", "message", "Calls that passed a limit"],
  ["missing_templates", "name", "Missing templates and modules"],
  ["unanswered", "name", "What a dump cannot answer"],
  ["unknown_headings", "heading", "Unknown headings"],
  ["unknown_table_headers", "header", "Unknown table headers"],
  ["unread_words", "kind", "Words in tables that no rule took"],
  ["forms_not_listed", "kind", "Forms that their lemma does not list"],
  ["forms_not_confirmed", "kind", "Listed forms whose page does not name the lemma"],
];

/** @type {(heading: string, findings: {detail: string, count: number, example: string, example_url: string}[]) => HTMLElement[]} */
function findingsCard(heading, findings) {
  const rows = findings.map((finding) => [finding.detail, counted(finding.count), pageLink({ url: finding.example_url, title: finding.example })]);
  const table = element("table", { className: "findings" }, ...tableRows(["What", "Times", "Example"], rows));
  return rows.length ? [element("div", { className: "card" }, element("h2", {}, heading), table)] : [];
}

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showQuality(query, signal) {
  const [quality, missing] = await Promise.all([
    ask("quality", {}, signal),
    showFailures("missing", { gone: false, offset: query.get("offset") || 0 }, signal),
  ]);
  say("missing-title", missing ? `${counted(missing, "page")} missing or given up` : "No page is known to be missing");
  fillTiles("quality-tiles", [
    ["Dictionary pages", quality.dictionary_pages], ["Pages from wikitext", quality.wikitext_pages],
    ["Not rendered yet", quality.unrendered_pages], ["Failed calls", quality.render_errors],
  ]);
  const gaps = [
    { detail: "Pages without an entry", count: quality.pages_without_entry, example: quality.page_without_entry_example, example_url: quality.page_without_entry_example_url },
    { detail: "Entries without a sense", count: quality.entries_without_sense, example: quality.entry_without_sense_example, example_url: quality.entry_without_sense_example_url },
  ];
  const cards = [
    ...findingsCard("Dictionary entries", gaps.filter((gap) => gap.count > 0)),
    ...KINDS.flatMap(([kind, field, heading]) => findingsCard(heading, quality[kind].map((/** @type {any} */ finding) => ({ ...finding, detail: finding[field] })))),
  ];
  fill("findings", cards.length ? cards : [element("p", { className: "card" }, "Nothing was found that was not understood.")]);
  return false;
}
