#include <fmt/format.h>

#include "extract/dictionary/edition.h"
#include "support/check.h"
#include "support/pages.h"

namespace wikicrawl::testing {
namespace {

std::vector<Entry> entries_of(const std::string& title, const std::string& content,
                              const std::string& lang = "en") {
  return parse(WikiPage{title, content, 0, lang}.html()).article.entries;
}

/// "en noun: [labels] gloss | ..." for each entry.
std::string summary(const std::vector<Entry>& entries) {
  Strings lines;
  for (const Entry& entry : entries) {
    Strings senses;
    for (const Sense& sense : entry.senses) {
      senses.push_back((sense.labels.empty() ? "" : "[" + join(sense.labels, ",") + "] ") + sense.gloss);
    }
    lines.push_back(fmt::format("{} {}{}{}: {}", entry.lang_code, entry.pos, entry.lemma ? "" : " form",
                                entry.form_of.empty() ? "" : " of " + join(entry.form_of, ","),
                                join(senses, " | ")));
  }
  return join(lines, "\n");
}

std::string label(const std::string& text) {
  return "<span>(</span><span class=ib-content>" + text + "</span><span>)</span> ";
}

std::string form_of(const std::string& phrase, const std::string& word) {
  return "<span class=form-of-definition>" + phrase + " <span class=form-of-definition-link><i lang=en><a>" +
         word + "</a></i></span></span>";
}

std::string english(const std::string& senses, const std::string& line = "") {
  return "<h2>English</h2><h3>Noun</h3><p><strong class=headword lang=en>w</strong> " + line + "<ol>" +
         senses + "</ol>";
}

TEST(Entries, AllFourShapesOfHeadingGiveTheSame) {
  for (
      const char* shape :
      {R"(<h{0}><span class="mw-headline">{1}</span><span class="mw-editsection">[edit]</span></h{0}>)",
       R"(<div class="mw-heading"><h{0}>{1}</h{0}><span class="mw-editsection">[edit]</span></div>)",
       "<section><h{0}>{1}</h{0}>",
       R"(<h{0} class="section-heading"><div class="mw-ui-icon"></div><span class="mw-headline">{1}</span></h{0}><section class="mf-section-1" hidden>)"}) {
    const auto heading = [&](int level, const char* text) {
      return fmt::format(fmt::runtime(shape), level, text);
    };
    EXPECT_EQ(
        summary(entries_of("kiln", heading(2, "English") + heading(3, "Etymology 1") + heading(4, "Noun") +
                                       "<ol><li>An oven.</ol>" + heading(2, "Swedish") +
                                       heading(3, "Proper noun") + "<ol><li>A name.</ol>")),
        "en noun: An oven.\nsv proper-noun: A name.")
        << shape;
  }
}

TEST(Entries, AnArticleOnGrammarIsNoDictionaryPage) {
  EXPECT_EQ(
      summary(entries_of(
          "Grammar",
          "<h2>Classes</h2><h3>Noun</h3><ol><li>Names.</ol><h2>English</h2><h3>Verb</h3><p>Has tenses.")),
      "");
}

TEST(Entries, SensesHaveTheirLabelsAndNoQuotations) {
  const auto entries = entries_of("w", english("<li>" + label("vulgar, US or Canada") +
                                               "One. <span class=defdate>[from 1900]</span><dl><dd>An "
                                               "example.</dl><ul><li>1999, a quotation</ul><li>" +
                                               label("nautical") + "<ol><li>Two.<li>" + label("rare") +
                                               "Three.</ol><li>(in brackets) Four."));
  EXPECT_EQ(
      summary(entries),
      "en noun: [vulgar,US,Canada] One. | [nautical] Two. | [rare,nautical] Three. | (in brackets) Four.");
}

TEST(Entries, AKindOfFormIsALabel) {
  const auto of = [](const std::string& phrase) {
    return summary(entries_of("w", english("<li>" + form_of(phrase, "kiln"))));
  };
  EXPECT_EQ(of("plural of"), "en noun form of kiln: plural of kiln");
  EXPECT_EQ(of("Misspelling of"), "en noun form of kiln: [misspelling] Misspelling of kiln");
  EXPECT_EQ(of("Obsolete form of"), "en noun of kiln: [obsolete] Obsolete form of kiln");
  EXPECT_EQ(of("US standard spelling of"), "en noun of kiln: [US] US standard spelling of kiln");
  EXPECT_EQ(of("Synonym of"), "en noun: Synonym of kiln");
  EXPECT_EQ(summary(entries_of("w", english("<li>plural of <a>kiln</a>"))),
            "en noun form of kiln: plural of kiln");
  EXPECT_EQ(summary(entries_of("w", english("<li>" + form_of("inflection of", "kiln") +
                                            ":<ol><li>dative<li>genitive</ol>"))),
            "en noun form of kiln: inflection of kiln: dative | inflection of kiln: genitive");
}

TEST(Entries, EachEtymologyHasItsOwnPronunciationAndNoRhymes) {
  const auto spoken = [](const char* ipa) {
    return fmt::format(
        "<h4>Pronunciation</h4><ul><li>IPA: <span class=IPA>{}</span><li>Rhymes: <span "
        "class=IPA>-aʊ</span></ul>",
        ipa);
  };
  const std::string noun = "<h4>Noun</h4><ol><li>A thing.</ol>";
  const auto entries =
      entries_of("bow", "<h2>English</h2><h3>Etymology 1</h3>" + spoken("/boʊ/") + noun +
                            "<h3>Etymology 2</h3>" + spoken("/baʊ/") + noun + "<h3>Etymology 3</h3>" + noun);
  ASSERT_EQ(entries.size(), 3);
  EXPECT_TRUE(entries[0].ipa == Strings{"/boʊ/"} && entries[1].ipa == Strings{"/baʊ/"} &&
              entries[2].ipa.empty());
}

TEST(Entries, FormsComeFromTheHeadwordLine) {
  const Entry entry =
      entries_of("cow", english("<li>An animal.",
                                "(<i>plural</i> <b lang=en>cows</b> <i>or</i> " + label("archaic") +
                                    "<b lang=en>kine</b>, <i>comparative</i> <b lang=en>more cow</b>, "
                                    "<i>diminutive</i> <b lang=en>cowlet</b>) " +
                                    label("US")))
          .at(0);
  EXPECT_EQ(entry.forms, (Strings{"cows", "kine"}));
  EXPECT_EQ(entry.labelled_forms.at(0).labels, Strings{"archaic"});
  EXPECT_EQ(entry.senses.at(0).labels, Strings{"US"});
}

TEST(Entries, FormsComeFromTablesWithoutStressMarksAndHelpers) {
  const Entry entry =
      entries_of(
          "бегать",
          R"(<h2>Russian</h2><h3>Verb</h3><p><strong class=headword lang=ru>бе́гать</strong><ol><li>to run</ol>
    <h4>Conjugation</h4><table><tr><th><span lang=ru>я</span><td><span lang=ru>бе́гаю</span><br><span class=tr lang=ru-Latn>bégaju</span>
    <td><span lang=ru>бу́ду</span><span lang=ru> бе́гать</span><td><span lang=ru>он</span><td><span lang=ru>бе́гай</span>, <span lang=ru>бе́гайте</span></table>
    <table><caption>Pre-reform conjugation<tr><td><span lang=ru>бѣ́гаю</span></table>)")
          .at(0);
  EXPECT_EQ(entry.word, "бегать");
  EXPECT_EQ(entry.forms, (Strings{"бегаю", "бегай", "бегайте"}));
}

TEST(Entries, UnsupportedTitlesAndSplitPagesGiveTheirWord) {
  const std::string sign =
      "<h2>Translingual</h2><h3>Symbol</h3><p><strong class=headword lang=mul>C#</strong><ol><li>A "
      "note.</ol>";
  EXPECT_EQ(entries_of("Unsupported titles/C sharp", sign).at(0).word, "C#");
  EXPECT_EQ(entries_of("a/languages A to L", sign).at(0).word, "a");
  EXPECT_EQ(entries_of("and/or", sign).at(0).word, "and/or");
  EXPECT_TRUE(entries_of("water/translations", sign).empty());
}

const char* const kFrench =
    R"(<h2><span class=sectionlangue id=fr>Français</span></h2><h3><span class=titredef>Nom commun 1</span></h3>
  <table class=flextable><tr><td>four<td><a>fours</a><tr><td><span class=API>\fuʁ\</span></table>
  <p><b>four</b> <span class=API>\fuʁ\</span> <i>(Canada)</i><ol><li><i>(Vieilli)</i> <i>(Poterie)</i> Foyer clos.<ul><li>Un exemple.</ul></ol>
  <h3><span class=titredef>Forme de verbe</span></h3><p><b>four</b><ol><li><i>Impératif de</i> <a>fourer</a>.</ol>)";

TEST(Entries, French) {
  const auto entries = entries_of("four", kFrench, "fr");
  EXPECT_EQ(summary(entries),
            "fr noun: [dated] (Poterie) Foyer clos.\nfr verb form of fourer: Impératif de fourer.");
  EXPECT_TRUE(entries[0].lang == "Français" && entries[0].ipa == Strings{"/fuʁ/"} &&
              entries[0].forms == Strings{"fours"});
}

TEST(Entries, TheEditionIsFoundByMarkupWhereTheLanguageDoesNotTell) {
  EXPECT_EQ(entries_of("four", kFrench, "").size(), 2);
  EXPECT_EQ(entries_of("four", kFrench, "en").size(), 2);
  EXPECT_EQ(entries_of("four", kFrench, "it").size(), 0);
}

TEST(Entries, German) {
  const auto entries = entries_of("Ofen", R"(<h2>Ofen (Deutsch)</h2><h3>Substantiv, m</h3>
    <table class=inflection-table><tr><th>Nominativ<td>der Ofen<td>die Öfen<tr><td>des Ofens</table>
    <p>Aussprache:<dl><dd>IPA: [<span class=ipa>ˈoːfn̩</span>]<dd>Reime: <span class=ipa>-oːfn̩</span></dl>
    <p>Bedeutungen:<dl><dd>[1] Gerät zum Heizen<dd>[2] <i>salopp, abwertend:</i> Motorrad</dl><p>Beispiele:<dl><dd>[1] Er ist aus.</dl>
    <h2>Ofen (Niederländisch)</h2><h3>Deklinierte Form</h3><p>Grammatische Merkmale:<ul><li>Plural des Adjektivs <b><a>of</a></b></ul>)",
                                  "de");
  EXPECT_EQ(summary(entries),
            "de noun: Gerät zum Heizen | [slang,derogatory] Motorrad\nnl adjective form of of: Plural des "
            "Adjektivs of");
  EXPECT_TRUE(entries[0].ipa == Strings{"[ˈoːfn̩]"} && entries[0].forms == (Strings{"Öfen", "Ofens"}));
}

TEST(Entries, Russian) {
  const auto entries =
      entries_of("печь", R"(<h1>Русский</h1><h2>печь I</h2><h3>Морфологические и синтаксические свойства</h3>
    <table class=morfotable><tr><td><a title=падеж>Р.</a><td>пе́чи<td><a title=печей>пече́й</a></table><p><b>печь</b><p>Существительное, женский род.
    <h3>Произношение</h3><ul><li>МФА: ед. ч. [<span class=IPA>pʲet͡ɕ</span>] мн. ч. [<span class=IPA>ˈpʲet͡ɕɪ</span>]</ul>
    <h4>Значение</h4><ol><li>разг., устар. очаг ◆ Пример.<li></ol><h4>Синонимы</h4><ol><li>печка</ol>
    <h1>Украинский</h1><ul><li>форма родительного падежа существительного <a>піч</a></ul>)",
                 "ru");
  EXPECT_EQ(summary(entries),
            "ru noun: [colloquial,obsolete] очаг\nuk noun form of піч: форма родительного падежа "
            "существительного піч");
  EXPECT_TRUE(entries[0].ipa == Strings{"[pʲet͡ɕ]"} && entries[0].forms == (Strings{"печи", "печей"}));
}

TEST(Entries, SpanishPolishSwedishAndDanish) {
  EXPECT_EQ(
      summary(entries_of(
          "horno", "<h2>Español</h2><h3>Sustantivo masculino</h3><dl><dt>1 Coloquial<dd>Sitio caluroso.</dl>",
          "es")),
      "es noun: [colloquial] Sitio caluroso.");
  EXPECT_EQ(
      summary(entries_of(
          "piec", R"(<h2>piec (język polski)</h2><dl><dt>znaczenia:</dl><p><i>rzeczownik, rodzaj męski</i>
    <dl><dd>(1.1) urządzenie</dl><p><i>czasownik przechodni</i><dl><dd>(2.1) pot. grzać</dl><dl><dt>odmiana:<dd>(1.1) pieca</dl>)",
          "pl")),
      "pl noun: urządzenie\npl verb: [colloquial] grzać");
  EXPECT_EQ(summary(entries_of("ugn", "<h2>Svenska</h2><h3>Substantiv</h3><ol><li>varm låda</ol>", "sv")),
            "sv noun: varm låda");
  EXPECT_EQ(summary(entries_of("bage", "<h2>Dansk</h2><h3>Verbum</h3><ol><li>lave brød</ol>", "da")),
            "da verb: lave brød");
}

TEST(Entries, OlderMarkupOfFormsIsKnownByItsWords) {
  const auto of = [](const std::string& phrase) {
    return summary(entries_of("w", english("<li><span class=use-with-mention>" + phrase +
                                           " <i class=mention><a>kiln</a></i></span>")));
  };
  EXPECT_EQ(of("Common misspelling of"), "en noun form of kiln: [misspelling] Common misspelling of kiln");
  EXPECT_EQ(of("Indicates the lack of"), "en noun: Indicates the lack of kiln");
}

TEST(Entries, TranscriptionsAreApartAndOfTheirOwnPartOfSpeech) {
  const auto entries = entries_of(
      "use",
      R"(<h2>English</h2><h3>Pronunciation</h3><ul><li>(<i>noun</i>) <span class=IPA>/juːs/ [ jʉs]</span>
    <li>(verb):<ul><li><span class=IPA>/juːz/</span></ul></ul><h3>Noun</h3><ol><li>A.</ol><h3>Verb</h3><ol><li>B.</ol>)");
  EXPECT_EQ(entries.at(0).ipa, (Strings{"/juːs/", "[jʉs]"}));
  EXPECT_EQ(entries.at(1).ipa, Strings{"/juːz/"});
}

TEST(Entries, ALineMayHaveSeveralTranscriptionsAndAccentsBelowIt) {
  const auto entries = entries_of("w",
                                  "<h2>English</h2><h3>Pronunciation</h3><ul><li>(Brazil) IPA: <span "
                                  "class=IPA>/a ~ b/</span><ul><li>(Rio de Janeiro) "
                                  "IPA: <span class=IPA>/c/</span></ul></ul><h3>Noun</h3><ol><li>a</ol>");
  EXPECT_EQ(entries.at(0).ipa, (Strings{"/a/", "/b/", "/c/"}));
  EXPECT_EQ(entries[0].pronunciations.at(2).accents, (Strings{"Brazil", "Rio de Janeiro"}));
}

TEST(Entries, RussianGivesItsComparativesInASentence) {
  const auto entries = entries_of(
      "умный",
      "<h1>Русский</h1><h3>Морфологические и синтаксические свойства</h3><p>Прилагательное, качественное. "
      "Сравнительная степень — умне́е, умне́й.<h4>Значение</h4><ol><li>смышлёный</ol>",
      "ru");
  EXPECT_EQ(entries.at(0).forms, (Strings{"умнее", "умней"}));
}

TEST(Editions, AFileIsCheckedWhenItIsRead) {
  const auto error_in = [](std::string_view toml) {
    return error_of([&] { EditionSpec().add_toml(toml, "xx.toml"); });
  };
  EXPECT_CONTAINS(error_in("[headword]\nmrak = ['.a']"), "xx.toml:2: unknown key 'mrak'");
  EXPECT_CONTAINS(error_in("senses.are-numbered = 'yes'"), "must be true or false");
  EXPECT_CONTAINS(error_in("senses.lists = 'ol'"), "must be a list");
  EXPECT_CONTAINS(error_in("senses.ends = ['']"), "empty string");
  EXPECT_CONTAINS(error_in("headings.sections.sounds = ['a']"), "'sounds' is none of");
  EXPECT_CONTAINS(error_in("inflection.tags.plurel = ['a']"), "unknown tag 'plurel'");
  EXPECT_CONTAINS(error_in("a = ["), "xx.toml:1");
}

TEST(Editions, EachHasWhatItNeeds) {
  for (const Edition* edition : Edition::all())
    EXPECT_FALSE(edition->languages.levels.empty() || edition->headings.parts_of_speech.empty() ||
                 edition->senses.lists.empty())
        << edition->code();
}

}  // namespace
}  // namespace wikicrawl::testing
