#include "importing/dump_parser.h"

#include "base/error.h"
#include "support/check.h"

namespace wikicrawl::testing {
namespace {

/// Gives its bytes in pieces of one size, and then ends or fails.
class Pieces final : public ByteSource {
 public:
  Pieces(std::string_view bytes, std::size_t size, bool fails) : rest_(bytes), size_(size), fails_(fails) {}

  bool read(std::string& bytes) override {
    if (rest_.empty() && fails_) fail("bad checksum");
    const std::string_view piece = rest_.substr(0, size_);
    bytes += piece;
    rest_.remove_prefix(piece.size());
    return !piece.empty();
  }

 private:
  std::string_view rest_;
  std::size_t size_;
  bool fails_;
};

/// "title=text" for each page, then the error if there is one.
Strings read_dump(std::string_view xml, std::size_t piece_size = 1 << 20, bool source_fails = false) {
  ByteBuffer input(std::make_unique<Pieces>(xml, piece_size, source_fails));
  DumpParser parser(input);
  Strings found;
  try {
    while (const auto page = parser.next_page()) {
      EXPECT_TRUE(xml.substr(0, input.position()).ends_with("page>"));
      found.push_back(page->title + "=" + page->revision.text.value_or("(none)"));
    }
  } catch (const Error& error) {
    found.emplace_back(error.what());
  }
  return found;
}

std::string page_xml(const std::string& title, const std::string& text) {
  return "<page><title>" + title + "</title><revision><text>" + text + "</text></revision></page>";
}

std::string dump_xml(const std::string& pages) { return "<mediawiki>" + pages + "</mediawiki>"; }

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(DumpParser, ReadsAnySpellingOfTheXml) {
  EXPECT_EQ(read_dump("<?xml version='1.0'?><!-- <page> --><m:mediawiki xmlns:m='urn:m'><page xmlns='urn:m' >"
                      "<m:title>a</m:title><revision\n><text>b<![CDATA[</page>]]><!-- c -->&#xE9;&amp;</text>"
                      "</revision ></page></m:mediawiki><!-- end -->"),
            Strings{"a=b</page>é&"});
}

TEST(DumpParser, GivesTheSamePagesWhereverPiecesEnd) {
  const std::string first = dump_xml(page_xml("é", repeated("Ж𝄞\r\n&lt;]]", 900)));
  const std::string xml = first + "\r\n\uFEFF<?xml version='1.0'?>" + first + dump_xml(page_xml("b", "c"));
  const std::string page = "é=" + repeated("Ж𝄞\n<]]", 900);
  for (const std::size_t size : {1, 2, 3, 7, 301, 4099, 1 << 20})
    EXPECT_TRUE(read_dump(xml, size) == (Strings{page, page, "b=c"})) << size;
}

TEST(DumpParser, ACutAnywhereKeepsTheWholePagesAndIsAnError) {
  const std::string xml = dump_xml(page_xml("a", "é") + page_xml("b", "&amp;"));
  for (std::size_t size = 1; size < xml.size(); ++size) {
    Strings whole{"a=é", "b=&"};
    whole.resize((size >= xml.find("<page><title>b") ? 1 : 0) + (size >= xml.find("</mediawiki>") ? 1 : 0));
    for (const bool source_fails : {false, true}) {
      Strings found = read_dump(xml.substr(0, size), 5, source_fails);
      ASSERT_FALSE(found.empty()) << size;
      EXPECT_CONTAINS(found.back(), source_fails ? "bad checksum" : "it ends");
      found.pop_back();
      EXPECT_EQ(found, whole) << size;
    }
  }
}

TEST(DumpParser, DamageIsNamedAfterThePagesBeforeIt) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {page_xml("b", "caf\xE9 noir"), "UTF-8"},
      {page_xml("b", "<i>"), "malformed"},
      {page_xml("b", std::string(1, '\0')), "malformed"},
      {page_xml("b", "&#0;"), "malformed"},
      {"<pbge/>", "<pbge> in place of <page>"},
      {"<page><title>b</title>", "an end tag is missing"},
      {"<page>" + repeated("<a>", 200), "nest over 100 deep"},
      {"<page a='" + std::string(200'000, 'a') + "'/>", "a tag is over 64 KiB"},
      {"<siteinfo><namespaces>" + repeated("<namespace/>", 100'000), "<siteinfo> is over 1 MiB"},
      {page_xml("b", std::string(65 << 20, 'a')), "a revision is over 64 MiB"},
      {"</mediawiki>stray text<mediawiki>", "malformed"},
  };
  for (const auto& [damage, message] : cases) {
    const Strings found = read_dump(dump_xml(page_xml("a", "x") + damage + page_xml("c", "y")));
    ASSERT_EQ(found.size(), 2U) << message;
    EXPECT_EQ(found[0], "a=x");
    EXPECT_CONTAINS(found[1], message);
  }
}

TEST(DumpParser, TheSizeLimitIsForEachRevisionAndNotForTheHistory) {
  const std::string old = "<revision><id>1</id><text>" + std::string(1 << 20, 'a') + "</text></revision>";
  const std::string xml = dump_xml("<page><title>a</title><revision><id>2</id><text>new</text></revision>" +
                                   repeated(old, 70) + "</page>");
  EXPECT_EQ(read_dump(xml), Strings{"a=new"});
}

TEST(DumpParser, DeclaredEntitiesStayText) {
  EXPECT_EQ(read_dump("<!DOCTYPE mediawiki [<!ENTITY a 'expanded'><!ENTITY b SYSTEM 'missing.txt'>]>" +
                      dump_xml(page_xml("t", "&a; &b; &nbsp;"))),
            Strings{"t=&a; &b; &nbsp;"});
}

}  // namespace
}  // namespace wikicrawl::testing
