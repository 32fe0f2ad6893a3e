#include "html/document.h"

#include <random>

#include "html/entities.h"
#include "html/selector.h"
#include "support/check.h"

namespace wikicrawl::html {
namespace {

std::string outline(const Node& node) {
  if (node.is(Tag::Text)) return std::string(node.raw());
  std::string text = std::string(node.raw()) + "(";
  for (const Node& child : node.children()) text += outline(child);
  return text + ")";
}

std::string outline(const std::string& html) { return outline(Document(html).root()); }

TEST(Document, SuppliesEndTagsThatWereLeftOut) {
  EXPECT_EQ(outline("<p>1<p>2<ul><li>3<li>4<ul><li>5</ul></ul>"), "(p(1)p(2)ul(li(3)li(4ul(li(5)))))");
  EXPECT_EQ(outline("<table><tr><td>1<td>2<tr><th>3</table>4"), "(table(tr(td(1)td(2))tr(th(3)))4)");
  EXPECT_EQ(outline("<head><title>1</title><h2>2</h3>3"), "(head(title(1))h2(2)3)");
}

TEST(Document, IgnoresStrayEndTags) { EXPECT_EQ(outline("<div>1</span></td>2</div></div>3"), "(div(12)3)"); }

TEST(Document, KeepsScriptsAndCommentsOutOfTheTree) {
  EXPECT_EQ(outline("<script>a<b<!--</script>1<!-- <p> -->2<!-->3"), "(script(a<b<!--)123)");
}

TEST(Document, ReadsUnusualNames) {
  const Document document(R"(<my-tag xml:lang=fr LANG='de' title="a>b &amp; c" hidden>1</my-tag>)");
  const Node& element = document.root().descendants()[0];
  EXPECT_EQ(element.raw(), "my-tag");
  EXPECT_EQ(element.attribute("xml:lang"), "fr");
  EXPECT_EQ(element.attribute("lang"), "de");
  EXPECT_EQ(element.attribute("title"), "a>b & c");
  EXPECT_TRUE(element.raw_attribute("hidden"));
}

TEST(Document, DeepNestingLosesNoText) {
  std::string html;
  for (int i = 0; i < 20'000; ++i) html += "<div><b>";
  EXPECT_EQ(Document(html + "deep").root().text(), "deep");
}

TEST(Document, AnyInputGivesAWellFormedTree) {
  const Strings pieces{"<", ">",  "</", "p", "td", "script", "<!--",    "-->",
                       "=", "\"", " ",  "/", "&",  "<li>",   "<table>", "</p>"};
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string html;
    for (int i = 0; i < 25; ++i) html += pieces[random() % pieces.size()];
    const Document document(html);
    for (const Node& node : document.root().descendants()) {
      ASSERT_TRUE(node.parent()->contains(node) && node.end() <= node.parent()->end()) << html;
    }
  }
}

TEST(Entities, DecodeAsInABrowser) {
  EXPECT_EQ(
      decode_text("Gr&uuml;n &#252;&#x416; &NotEqualTilde; &copy 1 &#150; &#0;&#xD800;&#99999999999; &no; &"),
      "Grün üЖ ≂̸ © 1 – \uFFFD\uFFFD\uFFFD &no; &");
  EXPECT_EQ(decode_attribute("?a=1&copy=2&amp;b&notit"), "?a=1&copy=2&b&notit");
}

TEST(Selectors, MatchEachKindOfPart) {
  const Document document(R"(<SUP id=x class="note tr-long" role="main aside">)");
  const auto matches = [&](std::string_view selector) {
    return Selectors({&selector, 1}).find_in(document.root()) != nullptr;
  };
  for (const char* selector :
       {"sup", "#x", ".note", "sup.note.tr-*", ".*-long", "[role]", "sup#x[role=aside]"}) {
    EXPECT_TRUE(matches(selector)) << selector;
  }
  for (const char* selector : {"note", ".x", "b.note", ".tr", "[role=nav]", ".note.other"}) {
    EXPECT_FALSE(matches(selector)) << selector;
  }
}

}  // namespace
}  // namespace wikicrawl::html
