import { ApiError, ask, pause, stopIfAborted } from "./api.js";
import { byId, counted, element, fill, link, say } from "./dom.js";
import { applyForm, bindForm } from "./forms.js";
import { fillPager } from "./pager.js";
import { plot } from "./plot.js";

const WORDS_ON_A_PAGE = 100;
const TYPING_PAUSE = 0.25;

/** @type {EventTarget?} The field that is being typed in. All its changes are one step in the history. */
let edited = null;
let isTyping = false;
/** @type {Promise<any>} */
let lastRequest = Promise.resolve();

bindForm("filters", "words");
for (const field of byId("filters").elements) {
  const isTyped = field.type === "text" || field.type === "number";
  field.addEventListener(isTyped ? "input" : "change", () => {
    isTyping = isTyped;
    applyForm("filters", "words", isTyped && field === edited);
    edited = field;
  });
}
byId("view-words").addEventListener("focusout", () => (edited = null));

/**
 * The server makes one list at a time, and cannot be stopped. So a request waits here, where it still can.
 * @type {(route: string, query: any, signal: AbortSignal) => Promise<any>}
 */
async function askInTurn(route, query, signal) {
  const request = lastRequest.then(() => (signal.aborted ? null : ask(route, query, null)));
  lastRequest = request.catch(() => null);
  const answer = await request;
  stopIfAborted(signal);
  return answer;
}

/** @type {(filters: URLSearchParams) => string} */
function commandFor(filters) {
  const flags = [...filters].map(([name, value]) => {
    const field = byId("filters").elements[name];
    if (!field) return "";
    if (field.type === "checkbox") return value === "true" ? ` --${name}` : "";
    return ` --${name} ${/^[\w,][\w,-]*$/.test(value) ? value : `'${value.replace(/'/g, "'\\''")}'`}`;
  });
  return `wikicrawl words${flags.join("")}`;
}

/** @type {(steps: {count: number, first_rank: number, last_rank: number}[]) => void} */
function showFrequencies(steps) {
  // Headwords nearly all occur once or twice, which makes no curve.
  byId("plot-frequencies").parentElement.hidden = steps.length < 5;
  const points = steps.filter((step) => step.count > 0).flatMap((step) => [[step.first_rank, step.count], [step.last_rank, step.count]]);
  /** @type {(axis: number) => any} */
  const scale = (axis) => d3.scaleLog().domain([1, Math.max(10, ...points.map((point) => point[axis]))]);
  plot("plot-frequencies", points, scale(0), scale(1), "~s");
}

/** @type {(list: any, hasEntries: boolean, lang: string?) => void} */
function showList(list, hasEntries, lang) {
  say("words-title", counted(list.total, "word"));
  const leftOut = list.left_out ? [`${counted(list.left_out, "word")} left out, which this format cannot hold.`] : [];
  say("words-warnings", [...list.warnings, ...leftOut].join(" "));
  fill("word-list", list.words.map((/** @type {any} */ { word, count, pages }) =>
    element(
      "li", {},
      hasEntries ? link("entry", lang ? { word, lang } : { word }, word) : link("search", { q: `"${word}"` }, word),
      element("span", { className: "muted", title: `on ${counted(pages, "page")}` }, counted(count)),
    ),
  ));
  fillPager("words", WORDS_ON_A_PAGE, list.total);
  showFrequencies(list.frequencies);
}

/** @type {(query: URLSearchParams, signal: AbortSignal, status: Promise<any>) => Promise<boolean>} */
export async function showWords(query, signal, status) {
  const filters = new URLSearchParams([...query].filter(([name]) => name !== "offset" && name !== "why"));
  say("command", commandFor(filters));
  say("verdict", "");
  byId("download").href = `api/words/download?${filters}`;
  Object.assign(byId("download-affixes"), { href: `api/words/download?${filters}&part=aff`, hidden: filters.get("format") !== "hunspell" });
  // A browser gives such a field's value as empty.
  const unreadable = [...byId("filters").elements].find((field) => field.validity.badInput);
  if (unreadable) throw new ApiError(`--${unreadable.name} takes a whole number.`, 400, unreadable.name);
  if (isTyping) {
    isTyping = false;
    await pause(TYPING_PAUSE);
  }

  const paging = [["limit", WORDS_ON_A_PAGE], ["offset", query.get("offset") || 0]];
  const [list, { has_entries }] = await Promise.all([askInTurn("words", [...filters, ...paging], signal), status]);
  stopIfAborted(signal);
  showList(list, has_entries, filters.get("lang"));
  const word = (query.get("why") || "").trim();
  if (word) say("verdict", (await askInTurn("words/why", [...filters, ["word", word]], signal)).why);
  if (word && !byId("filters").contains(document.activeElement) && scrollY === 0) byId("verdict").scrollIntoView({ block: "nearest" });
  return false;
}
