import { ask } from "./api.js";
import { byId, counted, element, fill, link, say, setTitle } from "./dom.js";
import { entryCard, wordLink } from "./entry_card.js";
import { bindForm } from "./forms.js";

bindForm("lookup", "entry");

/** @type {(entry: any) => HTMLElement} */
const cardWithSource = (entry) => entryCard(entry, element("p", {}, link("page", { url: entry.url }, "Its page")));

/** @type {(word: string, lemma: any) => HTMLElement[]} */
function lemmaCards(word, lemma) {
  const grammar = lemma.form_tags.map((/** @type {string[]} */ tags) => tags.join(" ")).join("; ");
  const note = element("p", { className: "form-of" }, element("bdi", {}, word), " is a form of ", wordLink(lemma.word, lemma), grammar && `: ${grammar}`);
  return [note, cardWithSource(lemma)];
}

let shown = "";

/** @type {(query: URLSearchParams, signal: AbortSignal) => Promise<boolean>} */
export async function showEntry(query, signal) {
  const word = (query.get("word") || "").trim();
  const lang = query.get("lang") || "";
  if (byId("entries").dataset.query !== String(query)) {
    byId("entries").dataset.query = String(query);
    shown = "";
    fill("entries", []);
    fill("entry-more", []);
    say("entry-summary", "");
  }
  if (!word) return false;
  setTitle(`Dictionary: ${word}`);
  const { entries, lemmas, unindexed } = await ask("entry", { word, lang }, signal);
  const none = entries.length + lemmas.length ? "" : `No entry${lang && ` for ${lang}`} has “${word}” as its headword or as a form. `;
  say("entry-summary", none + (unindexed ? `${counted(unindexed, "page")} still to be indexed.` : ""));
  // Drawing them again would close the tables that the user has opened.
  if (shown !== JSON.stringify([entries, lemmas])) {
    shown = JSON.stringify([entries, lemmas]);
    fill("entries", [...entries.map(cardWithSource), ...lemmas.flatMap((/** @type {any} */ lemma) => lemmaCards(word, lemma))]);
    const words = new URLSearchParams(byId("menu-words").hash.replace(/^[^?]*/, ""));
    words.set("why", word);
    fill("entry-more", [
      ...(lang ? [link("entry", { word }, "All languages")] : []),
      link("search", { q: `"${word}"` }, "Search the text for it"),
      link("words", words, "Is it in the word list?"),
    ]);
  }
  return unindexed > 0;
}
