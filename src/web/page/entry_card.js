import { element, link, sentence, tableRows } from "./dom.js";

/** @type {(word: string, language: {lang_code: string?, lang: string}) => HTMLElement} */
export const wordLink = (word, { lang_code, lang }) => link("entry", { word, lang: lang_code || lang }, word);

/** @type {(labels: string[]) => HTMLElement[]} */
const badges = (labels) => labels.map((label) => element("span", { className: "badge" }, label));

/** @type {(items: (Node | string)[]) => HTMLElement} */
const commaList = (items) => element("span", {}, ...items.flatMap((item, i) => (i ? [", ", item] : [item])));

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

/** @type {(sense: any) => HTMLElement} */
function senseItem(sense) {
  const examples = sense.examples.map((/** @type {string} */ example) => element("p", { className: "example", dir: "auto" }, example));
  return element("li", { dir: "auto" }, ...badges(sense.labels), sense.gloss, ...examples);
}

/** @type {(entry: any) => HTMLElement[]} */
function pronunciationLine(entry) {
  const items = entry.pronunciations.map((/** @type {any} */ { ipa, accents }) => (accents.length ? `${ipa} (${accents.join(", ")})` : ipa));
  return items.length ? [element("p", { className: "ipa" }, commaList(items))] : [];
}

/** @type {(entry: any) => HTMLElement[]} */
function formsTable(entry) {
  const rows = groups(entry.inflections, (form) => form.tags.join(", ")).map(([tags, same]) => [tags || "other", commaList(same.map(({ form }) => wordLink(form, entry)))]);
  return foldedTable("Forms", ["Grammar", "Form"], rows);
}

/** @type {(entry: any) => HTMLElement[]} */
function translationTables(entry) {
  return groups(entry.translations, (each) => each.sense || "").flatMap(([sense, translations]) => {
    const rows = groups(translations, (each) => each.lang).map(([language, same]) => [language, commaList(same.map((each) => wordLink(each.word, each)))]);
    return foldedTable(sense ? `Translations: ${sense}` : "Translations", ["Language", "Words"], rows);
  });
}

/** @type {(name: string, content: Node | string) => HTMLElement} */
const fact = (name, content) => element("p", {}, element("span", { className: "muted" }, `${name}: `), content);

/**
 * `footer` is added at its end.
 * @type {(entry: any, ...footer: HTMLElement[]) => HTMLElement}
 */
export function entryCard(entry, ...footer) {
  const facts = [entry.lang, entry.pos, ...entry.tags].join(" · ");
  return element(
    "div", { className: "card entry" },
    element("h2", {}, element("bdi", {}, entry.word), element("span", { className: "muted" }, ` ${facts}`)),
    ...pronunciationLine(entry),
    element("ol", {}, ...entry.senses.map(senseItem)),
    ...(entry.form_of.length ? [fact("A form of", commaList(entry.form_of.map((/** @type {string} */ word) => wordLink(word, entry))))] : []),
    ...(entry.etymology ? [fact("Etymology", entry.etymology)] : []),
    ...groups(entry.relations, (each) => each.kind).map(([kind, same]) => fact(sentence(kind), commaList(same.map(({ word }) => wordLink(word, entry))))),
    ...formsTable(entry),
    ...translationTables(entry),
    ...footer,
  );
}
