import { ask } from "./api.js";
import { address, bindForm, byId, counted, element, fillForm, fillPager, say } from "./dom.js";
import { plot } from "./plot.js";

const WORDS_ON_A_PAGE = 100;

byId("filters").addEventListener("change", bindForm("filters", "words"));

/** @type {(filters: URLSearchParams) => string} */
function commandFor(filters) {
  const flags = [...filters].map(([name, value]) => {
    const field = byId("filters").elements[name];
    if (!field) return "";
    if (field.type === "checkbox") return ` --${name}`;
    return ` --${name} ${/^[\w,-]+$/.test(value) ? value : `'${value.replace(/'/g, "'\\''")}'`}`;
  });
  return `wikicrawl words${flags.join("")}`;
}

/** @type {(steps: {count: number, first_rank: number, last_rank: number}[]) => void} */
function showFrequencies(steps) {
  const points = steps.filter((step) => step.count > 0).flatMap((step) => [[step.first_rank, step.count], [step.last_rank, step.count]]);
  /** @type {(axis: number) => any} */
  const scale = (axis) => d3.scaleLog().domain([1, Math.max(10, ...points.map((point) => point[axis]))]);
  plot("plot-frequencies", points, scale(0), scale(1), "~s");
}

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showWords(query, signal) {
  fillForm("filters", query);
  const filters = new URLSearchParams(query);
  filters.delete("offset");
  say("command", commandFor(filters));
  byId("download").href = `api/words/download?${filters}`;
  Object.assign(byId("download-affixes"), { href: `api/words/download?${filters}&part=aff`, hidden: filters.get("format") !== "hunspell" });

  const list = await ask("words", [...query, ["limit", WORDS_ON_A_PAGE]], signal);
  say("words-title", counted(list.total, "word"));
  const leftOut = list.left_out ? [`${counted(list.left_out, "word")} left out, which this format cannot hold.`] : [];
  say("words-warnings", [...list.warnings, ...leftOut].join(" "));
  byId("words").replaceChildren(
    ...list.words.map((/** @type {any} */ { word, count, pages }) =>
      element(
        "li", {},
        element("a", { href: address("search", { q: `"${word}"` }), dir: "auto" }, word),
        element("span", { className: "muted", title: `on ${counted(pages, "page")}` }, counted(count)),
      ),
    ),
  );
  fillPager("words-pager", "words", query, WORDS_ON_A_PAGE, list.total);
  showFrequencies(list.frequencies);
  return false;
}
