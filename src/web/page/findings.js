/**
 * Each kind of finding: its field in the report, the field of its detail, its heading, what it costs, and what to do.
 * The last two kinds compare two pages.
 */
export const KINDS = [
  {
    name: "lua_errors", detail: "message", heading: "Lua errors",
    cost: "What the call would have shown is lost: often forms, labels or a whole sense. “No offensive words” leaves out a word whose labels may be lost.",
    remedy: "If the wiki shows the same error, mend the module there, and run 'wikicrawl refresh'. If not, 'wikicrawl refresh --upgrade' fetches the wiki's own HTML of imported pages.",
  },
  {
    name: "limits", detail: "message", heading: "Calls that passed a limit",
    cost: "The call was stopped, so its forms, labels or text are lost.",
    remedy: "These are mostly a few very long pages. 'wikicrawl refresh --upgrade' fetches the wiki's own HTML of imported pages.",
  },
  {
    name: "missing_templates", detail: "name", heading: "Missing templates and modules",
    cost: "What they would have shown is lost, such as inflected forms and labels.",
    remedy: "Import a dump that has the wiki's templates, or fetch them with 'wikicrawl refresh --fetch wikitext'. One that the wiki lacks too must be made there.",
  },
  {
    name: "unanswered", detail: "name", heading: "What a dump cannot answer",
    cost: "Facts from Wikidata or Commons are lacking in the text. Headwords and forms are seldom affected.",
    remedy: "For a word list, nothing. For those facts, run 'wikicrawl refresh --upgrade'.",
  },
  {
    name: "unknown_headings", detail: "heading", heading: "Unknown headings",
    cost: "The section is not read into an entry. If it names a part of speech, its word can be missing from lists of headwords.",
    remedy: "Correct a misspelt heading on the wiki. Otherwise “From: titles” under Words still has the word.",
  },
  {
    name: "unknown_table_headers", detail: "header", heading: "Unknown table headers",
    cost: "The forms under the header lack its grammar tag. Lists with “Add forms” still have them.",
    remedy: "For a word list, nothing. Check these forms if you use their tags.",
  },
  {
    name: "unread_words", detail: "kind", heading: "Words in tables that no rule took",
    cost: "Those that are forms are missing from lists with “Add forms”, unless they have a page of their own.",
    remedy: "Look at the example. Put real forms in a file, and run 'wikicrawl words --forms --add-words FILE'.",
  },
  {
    name: "forms_not_listed", detail: "kind", heading: "Forms that their lemma does not list",
    cost: "Lists have the form, by its own page. The lemma's entry and the table of forms lack it.",
    remedy: "For a word list, nothing. Add the form to the lemma's page if it belongs there.",
  },
  {
    name: "forms_not_confirmed", detail: "kind", heading: "Listed forms whose page does not name the lemma",
    cost: "Lists with “Add forms” have the form. Mostly it is right, and its page is about another word of the same spelling.",
    remedy: "Look at the example. Put wrong forms in a file, and run 'wikicrawl words --forms --exclude-words FILE'.",
  },
];

/** The findings that are one figure: the field of that figure, and that of its example. */
export const GAPS = [
  {
    name: "pages_without_entry", example: "page_without_entry_example", heading: "Pages without an entry",
    cost: "Their words are missing from lists of headwords.",
    remedy: "Look at the example: many such pages are no words. “From: titles” under Words lists them all.",
  },
  {
    name: "entries_without_sense", example: "entry_without_sense_example", heading: "Entries without a sense",
    cost: "The word is listed, but has no meaning and no labels, so filters on labels cannot judge it.",
    remedy: "Mostly a template has failed: mend the findings on templates first.",
  },
];
