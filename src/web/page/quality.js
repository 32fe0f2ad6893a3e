import { inPageTerms } from "./advice.js";
import { ask } from "./api.js";
import { counted, element, fill, fillTiles, link, readable, say, tableRows } from "./dom.js";
import { showFailures } from "./failures.js";
import { GAPS, KINDS } from "./findings.js";

const MOST_FINDINGS = 1000;

/** @type {(kind: string, finding: any) => HTMLElement} */
function exampleLink(kind, { example, example_url, example_text, detail }) {
  const query = { url: example_url, finding: kind, ...(detail && { detail }), ...(example_text && { form: example_text }) };
  return link("page", query, example || readable(example_url));
}

/** @type {(kind: {heading: string, cost: string, remedy: string}, total: string, ...rest: HTMLElement[]) => HTMLElement} */
function card({ heading, cost, remedy }, total, ...rest) {
  return element(
    "div", { className: "card" },
    element("h2", {}, `${heading}: ${total}`),
    element("p", {}, element("b", {}, "What it costs. "), cost),
    element("p", {}, element("b", {}, "What to do. "), ...inPageTerms(remedy)),
    ...rest,
  );
}

/** @type {(quality: any, kind: typeof GAPS[0]) => HTMLElement[]} */
function gapCard(quality, kind) {
  if (quality[kind.name] === 0) return [];
  const example = exampleLink(kind.name, { example: quality[kind.example], example_url: quality[`${kind.example}_url`] });
  return [card(kind, counted(quality[kind.name]), element("p", {}, "Example: ", example))];
}

/** @type {(quality: any, kind: typeof KINDS[0], limit: number) => HTMLElement[]} */
function findingsCard(quality, kind, limit) {
  const total = quality.totals[kind.name];
  if (total.findings === 0) return [];
  const rows = quality[kind.name].slice(0, limit).map((/** @type {any} */ finding) => [
    finding[kind.detail], counted(finding.count), counted(finding.pages), exampleLink(kind.name, { ...finding, detail: finding[kind.detail] }),
  ]);
  const table = element("table", { className: "findings" }, ...tableRows(["What", "Times", "Pages", "Example"], rows));
  const more = limit < MOST_FINDINGS ? [link("quality", { all: kind.name }, "Show more")] : inPageTerms(`For all, run 'wikicrawl quality --limit ${total.findings}'.`);
  const cut = rows.length < total.findings ? [element("p", { className: "muted" }, `The commonest ${counted(rows.length)} of ${counted(total.findings)}. `, ...more)] : [];
  return [card(kind, `${counted(total.count)} in all`, table, ...cut)];
}

/** @type {(query: URLSearchParams, signal: AbortSignal, status: Promise<any>) => Promise<boolean>} */
export async function showQuality(query, signal, status) {
  const whole = KINDS.find((kind) => kind.name === query.get("all"));
  const [quality, missing] = await Promise.all([
    ask("quality", whole ? { limit: MOST_FINDINGS } : {}, signal),
    showFailures("missing", { gone: false, offset: query.get("offset") || 0 }, signal),
    status,
  ]);
  say("missing-title", missing ? `${counted(missing, "page")} missing or given up` : "No page is known to be missing");
  fill("missing-advice", missing ? inPageTerms("Every list lacks their words. To fetch them again, run 'wikicrawl retry' and then 'wikicrawl --resume'.") : []);
  fillTiles("quality-tiles", [
    ["Dictionary pages", quality.dictionary_pages], ["Pages from wikitext", quality.wikitext_pages],
    ["Not rendered yet", quality.unrendered_pages], ["Degraded pages", quality.failed_pages], ["Failed calls", quality.render_errors],
  ]);
  const cards = whole
    ? [...findingsCard(quality, whole, MOST_FINDINGS), element("p", {}, link("quality", {}, "All kinds of findings"))]
    : [...GAPS.flatMap((kind) => gapCard(quality, kind)), ...KINDS.flatMap((kind) => findingsCard(quality, kind, 20))];
  fill("findings", cards.length ? cards : [element("p", { className: "card" }, "Nothing was found that was not understood.")]);
  return false;
}
