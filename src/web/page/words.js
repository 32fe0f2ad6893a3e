import { advise, commandText, shellWord } from "./advice.js";
import { ApiError, ask, pause, request, routeUrl, stopIfAborted } from "./api.js";
import { byId, counted, element, fill, link, say, sentence } from "./dom.js";
import { applyForm, bindForm } from "./forms.js";
import { isPlainClick } from "./navigation.js";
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
  const asked = lastRequest.then(() => (signal.aborted ? null : ask(route, query, null)));
  lastRequest = asked.catch(() => null);
  const answer = await asked;
  stopIfAborted(signal);
  return answer;
}

/** @type {(filters: URLSearchParams) => string} */
function commandFor(filters) {
  const flags = [...filters].map(([name, value]) => {
    const field = byId("filters").elements[name];
    if (field ? field.type === "checkbox" : value === "true") return value === "true" ? ` ${shellWord(`--${name}`)}` : "";
    return ` ${shellWord(`--${name}`)}${value.startsWith("-") ? "=" : " "}${shellWord(value)}`;
  });
  return commandText(`words${flags.join("")} -o words${byId("filters").elements.format.selectedOptions[0].dataset.extension}`);
}

/**
 * Fetches the list before the browser saves it, so that a failure can be shown.
 * @type {(url: string) => Promise<void>}
 */
async function download(url) {
  advise("download-note", "The file is being made…");
  try {
    const { name, content } = await request(url, null, async (response) => ({
      name: String(response.headers.get("Content-Disposition")).replace(/.*=/, ""), content: await response.blob(),
    }));
    const saver = element("a", { href: URL.createObjectURL(content), download: name });
    saver.click();
    advise("download-note", "");
    await pause(60);
    URL.revokeObjectURL(saver.href);
  } catch (error) {
    advise("download-note", `The download has failed. ${sentence(/** @type {Error} */ (error).message)}`);
  }
}

byId("download").addEventListener("click", (/** @type {MouseEvent} */ event) => {
  if (!isPlainClick(event)) return;
  event.preventDefault();
  download(byId("download").href);
});

/** @type {(steps: {count: number, first_rank: number, last_rank: number}[]) => void} */
function showFrequencies(steps) {
  // Headwords nearly all occur once or twice, which makes no curve.
  byId("plot-frequencies").parentElement.hidden = steps.length < 5;
  const points = steps.filter((step) => step.count > 0).flatMap((step) => [[step.first_rank, step.count], [step.last_rank, step.count]]);
  /** @type {(axis: number) => any} */
  const scale = (axis) => d3.scaleLog().domain([1, Math.max(10, ...points.map((point) => point[axis]))]);
  plot(byId("plot-frequencies"), points, scale(0), scale(1), "~s");
}

/** @type {(list: any, hasEntries: boolean, lang: string?) => void} */
function showList(list, hasEntries, lang) {
  say("words-title", counted(list.total, "word"));
  const leftOut = list.left_out ? [`${counted(list.left_out, "word")} left out, which this format cannot hold.`] : [];
  advise("words-warnings", [...list.warnings.map(sentence), ...leftOut].join(" "));
  fill("word-list", list.words.map((/** @type {any} */ { word, count, pages }) =>
    element(
      "li", {},
      hasEntries ? link("entry", lang ? { word, in: lang } : { word }, word) : link("search", { q: `"${word}"` }, word),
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
  say("download-note", "");
  byId("download").href = routeUrl("words/download", filters.get("format") === "hunspell" ? [...filters, ["part", "all"]] : filters);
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
  say("command", commandFor(filters)); // The store is known by now.
  showList(list, has_entries, filters.get("lang"));
  const word = (query.get("why") || "").trim();
  if (word) advise("verdict", (await askInTurn("words/why", [...filters, ["word", word]], signal)).why);
  if (word && !byId("filters").contains(document.activeElement) && scrollY === 0) byId("verdict").scrollIntoView({ block: "nearest" });
  return false;
}
