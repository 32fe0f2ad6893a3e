#include "support/check.h"
#include "support/pages.h"

namespace wikicrawl::testing {
namespace {

/// Each row is cells with | between them. A header starts with !, and "2>" or "2v" spans columns or rows.
std::string table(const std::string& lang, const Strings& rows) {
  std::string html = "<table>";
  for (const std::string& row : rows) {
    html += "<tr>";
    for (std::string_view cell : split(row, '|')) {
      const bool is_header = cell.starts_with('!');
      cell.remove_prefix(is_header ? 1 : 0);
      html += is_header ? "<th" : "<td";
      for (; cell.size() > 1 && is_digit(cell[0]) && (cell[1] == '>' || cell[1] == 'v');
           cell.remove_prefix(2))
        html += (cell[1] == '>' ? " colspan=" : " rowspan=") + std::string(1, cell[0]);
      const bool is_form = !is_header && !cell.starts_with('<');
      html += is_form ? "><span lang=" + lang + "><a>" + std::string(cell) + "</a></span>"
                      : ">" + std::string(cell);
    }
  }
  return html + "</table>";
}

Article article_of(const std::string& word, const std::string& lang, const std::string& tables) {
  return parse(WikiPage{word, "<h2>Language</h2><h3>Verb</h3><p><strong class=headword lang=" + lang + ">" +
                                  word + "</strong><ol><li>to do</ol><h4>Inflection</h4>" + tables}
                   .html())
      .article;
}

Strings inflections(const std::string& word, const std::string& lang, const std::string& tables) {
  Strings lines;
  const Article article = article_of(word, lang, tables);
  for (const Inflection& each : article.entries.at(0).inflections)
    lines.push_back(each.form + ": " + join(each.tags, " "));
  return lines;
}

TEST(InflectionTable, RowsAndColumnsGiveTagsAcrossSpans) {
  EXPECT_EQ(inflections("lupo", "la",
                        table("la", {"!2>|!singular|!plural", "!2>nominative, vocative|lupo|lupi",
                                     "!2vaccusative|!animate|lupum|2vlupos", "!inanimate|lupe",
                                     "!2>locative|2>lupae"})),
            (Strings{"lupo: nominative singular", "lupo: singular vocative", "lupi: nominative plural",
                     "lupi: plural vocative", "lupum: accusative animate singular",
                     "lupos: accusative animate plural", "lupos: accusative inanimate plural",
                     "lupe: accusative inanimate singular", "lupae: locative"}));
}

TEST(InflectionTable, ALaterMoodKeepsThePersonsAndNumbersAbove) {
  EXPECT_EQ(inflections("tiser", "xx",
                        table("xx", {"!past participle|2>tisé", "!2v|!singular|!plural", "!first|!third",
                                     "!indicative|!ego|!illi", "!present|tise|tisent",
                                     "!perfect|!2>present of habere + past participle",
                                     "!subjunctive|!ego|!illi", "!imperfect|tisasse|tisassent"})),
            (Strings{"tisé: participle past", "tise: first-person indicative present singular",
                     "tisent: indicative plural present third-person",
                     "tisasse: first-person imperfect singular subjunctive",
                     "tisassent: imperfect plural subjunctive third-person"}));
}

TEST(InflectionTable, SectionsAndTablesSideBySideKeepTheirOwnHeaders) {
  EXPECT_EQ(inflections("kutoa", "fi",
                        table("fi", {"!4>conditional mood", "!2>present|!2>perfect",
                                     "!1st sing.|kutoisin|!2nd sing.|olisit kutonut", "!4>Nominal forms",
                                     "!2>infinitives|!2>participles", "!1st|kutoa|!past|kutonut"})),
            (Strings{"kutoisin: conditional first-person present singular",
                     "olisit kutonut: conditional multiword-construction perfect second-person singular",
                     "kutoa: infinitive", "kutonut: participle past"}));
}

TEST(InflectionTable, ANestedTableInheritsTheHeadersOfItsCell) {
  const std::string inner = table("tr", {"!singular|!plural", "evim|evlerim"});
  EXPECT_EQ(inflections("ev", "tr",
                        "<table><tr><th>nominative<td>" + inner + "<tr><td colspan=2>" +
                            table("tr", {"!dative|eve"}) + "</table>"),
            (Strings{"evim: nominative singular", "evlerim: nominative plural", "eve: dative"}));
}

TEST(InflectionTable, PronounsGiveThePersonAndAreNoPartOfTheForm) {
  const std::string html =
      table("de", {"!auxiliary|haben", "!|!plural", "!2vpresent|wir weben", "sie weben"});
  EXPECT_EQ(inflections("weben", "de", html),
            (Strings{"weben: first-person plural present", "weben: plural present third-person"}));
}

TEST(InflectionTable, HeadersMayBeOrdinaryCells) {
  EXPECT_EQ(
      inflections("tkati", "sh",
                  table("sh", {"<b>Verbal noun: <span lang=sh>tkanje</span></b>|<b>Past verbal adverb: —</b>",
                               "<b>Number</b>|<b>Plural</b>", "<b>Imperative</b>|tkajte"})),
      (Strings{"tkanje: noun-from-verb", "tkajte: imperative plural second-person"}));
}

Entry entry_of(const std::string& word, const std::string& lang, const Strings& rows,
               const std::string& below = "") {
  return article_of(word, lang, table(lang, rows) + below).entries.at(0);
}

TEST(InflectionTable, EachFormOfACellKeepsItsOwnSpelling) {
  EXPECT_EQ(
      entry_of("cantar", "es",
               {"!present|<span lang=es><a title=cantas>cantas</a><br><a title=cantás>cantás</a></span>"})
          .forms,
      (Strings{"cantas", "cantás"}));
  EXPECT_EQ(
      entry_of("fragen", "de", {"!present|<span lang=de><a title=fragst>fragst</a> / frägst</span>"}).forms,
      (Strings{"fragst", "frägst"}));
  const Entry latin = entry_of("amo", "la", {"!present|amās"});
  EXPECT_TRUE(latin.forms == Strings{"amas"} && latin.inflections.at(0).shown == "amās");
}

TEST(InflectionTable, AnOptionalPartGivesBothForms) {
  EXPECT_EQ(entry_of("γράφω", "el", {"!present|<span lang=el><a>γράφουν</a>(<a>ε</a>)</span>"}).forms,
            (Strings{"γράφουν", "γράφουνε"}));
  EXPECT_EQ(entry_of("gradski", "sh", {"!genitive|gradskog(a)", "!dative|gradskom(u/e)"}).forms,
            (Strings{"gradskog", "gradskoga", "gradskom", "gradskomu", "gradskome"}));
}

TEST(InflectionTable, AHeaderOfNoFormsHoldsOnlyForItsOwnCells) {
  EXPECT_EQ(
      inflections("kalt", "de", table("de", {"!strong declension (without article)|!nominative|kalter"})),
      Strings{"kalter: nominative strong"});
  EXPECT_EQ(inflections("parlare", "it", table("it", {"!auxiliary verb|avere|!gerund|parlando"})),
            Strings{"parlando: gerund"});
}

TEST(InflectionTable, APronounIsNoAbbreviationOfATag) {
  EXPECT_EQ(inflections("springen", "de", table("de", {"!du|springst", "!er, sie, es|springt"})),
            (Strings{"springst: second-person singular", "springt: singular third-person"}));
  EXPECT_EQ(inflections("γράφω", "el", table("el", {"!2 sg|γράφεις"})),
            Strings{"γράφεις: second-person singular"});
}

TEST(InflectionTable, APronounInBracketsIsNoCase) {
  EXPECT_EQ(inflections("falar", "pt", table("pt", {"!third-person (ele / ela)|falou"})),
            Strings{"falou: third-person"});
}

TEST(InflectionTable, APossessiveFormHasTwoNumbers) {
  EXPECT_EQ(inflections("ev", "tr", table("tr", {"!|!singular|!plural", "!1st plural|evimiz|evlerimiz"})),
            (Strings{"evimiz: first-person plural possessed-single",
                     "evlerimiz: first-person plural possessed-many"}));
}

TEST(InflectionTable, AVoiceHoldsBelowLaterHeaders) {
  EXPECT_TRUE(has(inflections("tala", "sv",
                              table("sv", {"!|!active|!passive", "!supine|talat|talats", "!|!past|!past",
                                           "!indicative|talade|talades"})),
                  "talades: indicative passive past"));
}

TEST(InflectionTable, NotesGiveLabels) {
  const Entry entry = entry_of(
      "sing", "en",
      {"!present|<span lang=en>singst</span><sup>2</sup>, <span lang=en>singeth</span>*, <span "
       "lang=en>sings</span>**",
       "!past|<span lang=en>sang</span>, <span lang=en>sung</span> (dated), <span lang=en>singed</span> "
       "(rare)",
       "!participle|singed"},
      "<div><sup>2</sup>Colloquial.<br>* Archaic or obsolete.<br>** Some rare dialects differ.</div>");
  Strings labelled;
  for (const LabelledForm& each : entry.labelled_forms)
    labelled.push_back(each.form + ": " + join(each.labels, " "));
  EXPECT_EQ(labelled, (Strings{"singst: colloquial", "singeth: archaic obsolete", "sung: dated"}));
  EXPECT_EQ(entry.forms.size(), 6);
}

TEST(InflectionTable, EveryWordIsCountedOnce) {
  const Article article =
      article_of("пить", "ru",
                 table("ru", {"!future|<span lang=ru>я буду пить</span> <span class=tr>budu pit</span>",
                              "!present|2vпью", "!past", "!infinitive|<i>быть + infinitive</i>"}));
  EXPECT_EQ(article.unknown_parts.table_words.by_rule, (std::vector<std::uint32_t>{2, 4, 2, 1, 1, 2, 0}));
}

TEST(InflectionTable, AnUnknownHeaderIsReported) {
  const Article article = article_of("lupo", "la", table("la", {"!|!singular", "!frobnicative|lupu"}));
  EXPECT_EQ(article.unknown_parts.table_headers, Strings{"frobnicative"});
  EXPECT_EQ(article.entries.at(0).forms, Strings{"lupu"});
}

}  // namespace
}  // namespace wikicrawl::testing
