import { ask } from "./api.js";
import { byId, counted, element, fill, link, say, setTitle } from "./dom.js";
import { commaList, entryCard, wordLink } from "./entry_card.js";
import { bindForm } from "./forms.js";

bindForm("lookup", "entry");

/** @type {(url: string) => HTMLElement} */
function degradedNotice(url) {
  const text = "The page of this word is degraded: a template on it is missing or has failed, so entries, senses or labels may be lacking. ";
  return element("p", { className: "notice" }, text, link("page", { url, finding: "any" }, "See what failed"));
}

/** @type {(answer: any, lang: string) => HTMLElement[]} */
function cardsOf(answer, lang) {
  const { word, entries, lemmas, suggestions, degraded_pages } = answer;
  /** @type {(entry: any) => HTMLElement} */
  const card = (entry) => entryCard(entry, answer, degraded_pages.includes(entry.url) ? degradedNotice(entry.url) : element("p", {}, link("page", { url: entry.url }, "Its page")));
  /** @type {(lemma: any) => HTMLElement} */
  function formNote(lemma) {
    const grammar = lemma.form_tags.map((/** @type {string[]} */ tags) => tags.join(" ")).join("; ");
    return element("p", { className: "form-of" }, element("bdi", {}, word), " is a form of ", wordLink(lemma.word, lemma), grammar && `: ${grammar}`);
  }
  const offers = suggestions.map((/** @type {string} */ each) => link("entry", lang ? { word: each, in: lang } : { word: each }, each));
  return [
    ...degraded_pages.filter((/** @type {string} */ url) => ![...entries, ...lemmas].some((entry) => entry.url === url)).map(degradedNotice),
    ...(offers.length ? [element("p", { className: "form-of" }, "Did you mean ", commaList(offers), "?")] : []),
    ...entries.map(card),
    ...lemmas.flatMap((/** @type {any} */ lemma) => [formNote(lemma), card(lemma)]),
  ];
}

let shown = "";

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showEntry(query, signal) {
  const word = (query.get("word") || "").trim();
  const lang = query.get("lang") || query.get("in") || "";
  if (byId("entries").dataset.query !== String(query)) {
    byId("entries").dataset.query = String(query);
    shown = "";
    fill("entries", []);
    fill("entry-more", []);
    say("entry-summary", "");
  }
  if (!word) return false;
  setTitle(`Dictionary: ${word}`);
  const { unindexed, ...answer } = await ask("entry", { word, lang }, signal);
  const isFound = answer.entries.length + answer.lemmas.length > 0;
  const none = isFound ? "" : `No entry${lang && " in that language"} has “${word}” as its headword or as a form. `;
  say("entry-summary", none + (unindexed ? `${counted(unindexed, "page")} still to be indexed.` : ""));
  // Drawing them again would close the tables that the user has opened.
  if (shown !== JSON.stringify(answer)) {
    shown = JSON.stringify(answer);
    fill("entries", cardsOf(answer, lang));
    const words = new URLSearchParams(byId("menu-words").hash.replace(/^[^?]*/, ""));
    words.set("why", word);
    fill("entry-more", [
      ...(lang ? [link("entry", { word }, "All languages")] : []),
      ...(answer.suggestions.length ? [] : [link("search", { q: `"${word}"` }, "Search the text for it")]),
      ...(isFound ? [link("words", words, "Is it in the word list?")] : []),
    ]);
  }
  return unindexed > 0;
}
