import { element, link, sentence, tableRows } from "./dom.js";

/**
 * What the server sends beside entries.
 * @typedef {{tag_order: string[], words_with_entries: any[]}} Aids
 */

/**
 * The language is for this one look-up, and does not stay in the form.
 * @type {(word: string, language: {lang_code: string?, lang: string}, text?: string) => HTMLElement}
 */
export const wordLink = (word, { lang_code, lang }, text = word) => link("entry", { word, in: lang_code || lang }, text);

/** @type {(labels: string[]) => HTMLElement[]} */
const badges = (labels) => labels.map((label) => element("span", { className: "badge" }, label));

/** @type {(items: (Node | string)[]) => HTMLElement} */
export const commaList = (items) => element("span", {}, ...items.flatMap((item, i) => (i ? [", ", item] : [item])));

/** @type {(text: string?) => HTMLElement[]} */
const aside = (text) => (text ? [element("span", { className: "muted" }, " (", element("bdi", {}, text), ")")] : []);

/** @type {(tags: string[], aids: Aids) => string} */
const grammar = (tags, { tag_order }) => [...tag_order.filter((tag) => tags.includes(tag)), ...tags.filter((tag) => !tag_order.includes(tag))].join(" ");

/** @type {(items: any[], keyOf: (item: any) => string) => [string, any[]][]} */
function groups(items, keyOf) {
  const byKey = new Map(items.map((item) => [keyOf(item), /** @type {any[]} */ ([])]));
  for (const item of items) /** @type {any[]} */ (byKey.get(keyOf(item))).push(item);
  return [...byKey];
}

/**
 * A long table starts closed.
 * @type {(heading: string, columns: string[], rows: (Node | string)[][]) => HTMLElement[]}
 */
function foldedTable(heading, columns, rows) {
  const table = element("table", {}, ...tableRows(columns, rows));
  return rows.length ? [element("details", { open: rows.length <= 20 }, element("summary", { dir: "auto" }, `${heading} (${rows.length})`), table)] : [];
}

/** @type {(example: any) => HTMLElement} */
function exampleLine({ text, romanization, translation, source }) {
  const rest = [translation, source].filter(Boolean).flatMap((part) => [" — ", element("bdi", {}, part)]);
  return element("p", { className: "example" }, element("i", { dir: "auto" }, text), ...aside(romanization), ...rest);
}

/**
 * Lists the senses below `parent`, which is an index into `senses`, or undefined for the top.
 * @type {(senses: any[], parent: number | undefined) => HTMLElement[]}
 */
function senseList(senses, parent) {
  const items = senses.flatMap((sense, index) => {
    if (sense.parent !== parent) return [];
    const examples = sense.usage_examples || sense.examples.map((/** @type {string} */ text) => ({ text }));
    const quotations = (sense.quotations || []).map(exampleLine);
    const folded = quotations.length ? [element("details", {}, element("summary", {}, `Quotations (${quotations.length})`), ...quotations)] : [];
    return [element("li", { dir: "auto" }, ...badges(sense.labels), sense.gloss, ...examples.map(exampleLine), ...folded, ...senseList(senses, index))];
  });
  return items.length ? [element("ol", {}, ...items)] : [];
}

/** @type {(entry: any) => HTMLElement[]} */
function pronunciationLine(entry) {
  const items = entry.pronunciations.map((/** @type {any} */ { ipa, accents }) => (accents.length ? `${ipa} (${accents.join(", ")})` : ipa));
  return items.length ? [element("p", { className: "ipa" }, commaList(items))] : [];
}

/** @type {(entry: any, aids: Aids) => HTMLElement[]} */
function formsTable(entry, aids) {
  /** @type {(inflection: any) => HTMLElement} */
  const cell = ({ form, shown, romanization }) => element("span", {}, wordLink(form, entry, shown), ...aside(romanization));
  const rows = groups(entry.inflections, (form) => grammar(form.tags, aids)).map(([tags, same]) => [tags || "other", commaList(same.map(cell))]);
  return foldedTable("Forms", ["Grammar", "Form"], rows);
}

/**
 * Returns a function that makes a word of some language a link, if the store has its entry.
 * @type {(aids: Aids) => (word: any) => HTMLElement}
 */
function linkIfStored(aids) {
  /** @type {(word: any) => string} */
  const keyOf = ({ lang_code, lang, word }) => `${lang_code || lang} ${word}`;
  const stored = new Set(aids.words_with_entries.map(keyOf));
  return (each) => (stored.has(keyOf(each)) ? wordLink(each.word, each) : element("bdi", {}, each.word));
}

/** @type {(entry: any, aids: Aids) => HTMLElement[]} */
function translationTables(entry, aids) {
  const cell = linkIfStored(aids);
  return groups(entry.translations, (each) => each.sense || "").flatMap(([sense, translations]) => {
    const rows = groups(translations, (each) => each.lang).map(([language, same]) => [language, commaList(same.map(cell))]);
    return foldedTable(sense ? `Translations: ${sense}` : "Translations", ["Language", "Words"], rows);
  });
}

/** @type {(name: string, content: Node | string) => HTMLElement} */
const fact = (name, content) => element("p", {}, element("span", { className: "muted" }, `${name}: `), content);

/**
 * `footer` is added at its end.
 * @type {(entry: any, aids: Aids, ...footer: HTMLElement[]) => HTMLElement}
 */
export function entryCard(entry, aids, ...footer) {
  const facts = [entry.lang, entry.pos, grammar(entry.tags, aids)].filter(Boolean).join(" · ");
  return element(
    "div", { className: "card entry" },
    element("h2", {}, element("bdi", {}, entry.shown), ...aside(entry.romanization), element("span", { className: "muted" }, ` ${facts}`)),
    ...pronunciationLine(entry),
    ...(entry.senses.length ? senseList(entry.senses, undefined) : [element("p", { className: "muted" }, "No sense could be read from its page.")]),
    ...(entry.form_of.length ? [fact("A form of", commaList(entry.form_of.map((/** @type {string} */ word) => wordLink(word, entry))))] : []),
    ...(entry.etymology ? [fact("Etymology", entry.etymology)] : []),
    ...groups(entry.relations, (each) => each.kind).map(([kind, same]) => fact(sentence(kind), commaList(same.map(({ word }) => ({ ...entry, word })).map(linkIfStored(aids))))),
    ...formsTable(entry, aids),
    ...translationTables(entry, aids),
    ...footer,
  );
}
