#include <fmt/format.h>

#include <map>
#include <random>

#include "support/check.h"
#include "support/pages.h"
#include "views/chunks.h"
#include "views/sentences.h"

namespace wikicrawl::testing {
namespace {

Article article_of(const std::string& content) { return parse(WikiPage{"Sample", content}.html()).article; }

std::string chosen_text(const std::string& content, const TextChoice& choice) {
  return PageView(article_of(content), choice).take_text().page.text;
}

std::string clean_sentences_of(const std::string& content) {
  const PageView page(article_of(content), {Parts({"prose"})});
  SentenceBreaker breaker("en");
  const std::vector<std::string_view> sentences = clean_sentences(page, breaker);
  return join({sentences.begin(), sentences.end()}, "|");
}

TEST(Blocks, EachHasItsKind) {
  const std::string content =
      "<table "
      "class=infobox><tr><th>infobox</table><p>paragraph<h2>heading</h2><ul><li><p>list</"
      "ul><blockquote><p>quote"
      "</blockquote><table><caption>caption</caption><tr><td><ul><li>table</ul><td><tr><td><td></table><pre> "
      "code</pre>";
  for (const char* kind : {"paragraph", "heading", "list", "quote", "table", "infobox", "caption", "code"})
    EXPECT_EQ(chosen_text(content, {Parts({kind})}), kind);
  EXPECT_EQ(chosen_text(content, {Parts({"prose"})}), "paragraph\nquote");
}

TEST(Blocks, ChosenTextKeepsItsLanguages) {
  const Article article =
      PageView(article_of("<ul lang=de><li>ein</ul><p lang=fr>e\u0301te\u0301<p>one <i lang=de>zwei</i>"),
               {Parts({"prose"})})
          .take_text();
  EXPECT_EQ(article.page.text, "été\none zwei");
  EXPECT_EQ(article.runs, (std::vector<LanguageRun>{{0, "fr"}, {6, ""}, {10, "de"}}));
}

TEST(Blocks, InfoboxesAreNamesAndValues) {
  const Page page = to_public(article_of(
      "<table class=infobox><caption>Oak</caption><tr><td colspan=2>A "
      "picture<tr><th>Uses:<td><ul><li>Ships<li>Casks</ul>"
      "<tr><td colspan=2><table><tr><th>Height<td>40 m</table></table>"
      "<aside class=portable-infobox><h2>Elm</h2><div class=pi-data><h3 class=pi-data-label>Age</h3><div "
      "class=pi-data-value>90</div></div></aside>"));
  EXPECT_EQ(page.infoboxes, (std::vector<Infobox>{{"Oak", {{"Uses", "Ships; Casks"}, {"Height", "40 m"}}},
                                                  {"Elm", {{"Age", "90"}}}}));
}

TEST(CleanSentences, AreWholeAndHaveNoGap) {
  EXPECT_EQ(
      clean_sentences_of(
          R"(<p>One holds. If <math alttext="a. B"></math>, two holds. Its sign <img src=x> is old. Oak (; tree) grows.
    Three holds. These follow:<dl><dd><math alttext="x"></math></dl><p>where it ends. Four holds.<p>No end)"),
      "One holds.|Three holds.|Four holds.");
}

TEST(ReferenceSections, AreKnownByTheirContent) {
  const std::string link = R"(<li><a href="https://other.test/">A site</a>)";
  const std::string content =
      "<p>Lead.<h2>Aa</h2><ul>" + link +
      "</ul><h2>Bb</h2><p>Prose.<h2>Cc</h2><ul><li><a title=Oak href=/wiki/Oak>Oak</a></ul>"
      "<h2>Dd</h2><ol class=references><li>A book</ol><h2>Ee</h2><ul><li><a title=Elm "
      "href=/wiki/Elm>Elm</a></ul><h2>Ff</h2><ul>" +
      link + "</ul>";
  EXPECT_EQ(chosen_text(content, {.no_reference_sections = true}), "Lead.\nAa\nA site\nBb\nProse.\nCc\nOak");
  EXPECT_EQ(
      chosen_text("<h2>Aa</h2><p>Prose.</p><ol class=references></ol>", {.no_reference_sections = true}),
      "Aa\nProse.");
}

std::map<std::string, std::string> chunk_texts(const Strings& paragraphs) {
  SentenceBreaker breaker("en");
  std::map<std::string, std::string> texts;
  for (const Chunk& chunk :
       chunks_of(PageView(article_of("<p>" + join(paragraphs, "<p>")), {}), "", 60, {}, breaker)) {
    EXPECT_LE(tokens(chunk.text, " \n").size(), 60);
    EXPECT_TRUE(texts.emplace(chunk.id, chunk.text).second);
  }
  return texts;
}

TEST(Chunks, AnEditChangesOnlyThoseAroundIt) {
  std::mt19937 random(1);
  const auto paragraph = [&] {
    std::string text;
    for (auto sentences = 1 + (random() % 12); sentences > 0; --sentences)
      text += fmt::format("Tree {} has {} green leaves now. ", random(), random());
    return text;
  };
  Strings paragraphs(60);
  std::ranges::generate(paragraphs, paragraph);
  const std::map<std::string, std::string> before = chunk_texts(paragraphs);
  for (std::ptrdiff_t place = 0; place < 60; place += 3) {
    Strings edited = paragraphs;
    edited.insert(edited.begin() + place, "A new paragraph is here.");
    const std::map<std::string, std::string> after = chunk_texts(edited);
    const auto is_changed = [&](const auto& chunk) {
      return !after.contains(chunk.first) || after.at(chunk.first) != chunk.second;
    };
    EXPECT_LE(std::ranges::count_if(before, is_changed), 2) << place;
  }
}

TEST(Chunks, ATableThatIsSplitRepeatsItsHeader) {
  std::string table = "<table><tr><th>Tree<th>Age";
  for (int row = 0; row < 50; ++row) table += "<tr><td>oak<td>1";
  const std::map<std::string, std::string> texts = chunk_texts({table + "</table>"});
  EXPECT_GT(texts.size(), 3);
  for (const auto& [id, text] : texts)
    EXPECT_TRUE(text.starts_with("| Tree | Age |\n| --- | --- |\n| oak | 1 |")) << text;
}

}  // namespace
}  // namespace wikicrawl::testing
