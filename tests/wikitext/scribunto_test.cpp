// Behaviours of Scribunto's libraries and of the parser functions, each beside MediaWiki's result.
#include "support/check.h"
#include "support/wikitext.h"

namespace wikicrawl::testing {
namespace {

using Examples = std::vector<std::pair<std::string, std::string>>;

SmallWiki wiki_returning(const std::string& expression) {
  return SmallWiki({{"Module:m",
                     "local function fails(...) return not pcall(...) end "
                     "return {f = function(frame) return mw.text.nowiki(tostring(" +
                         expression + ")) end}"},
                    {"Module:data", "return {k = 1}"},
                    {"Template:heading", "== h =="},
                    {"one", "1"},
                    {"two", "2"}});
}

void expect_results(const Examples& examples) {
  for (const auto& [expression, result] : examples)
    EXPECT_EQ(wiki_returning(expression).text("{{#invoke:m|f}}"), result) << expression;
}

TEST(Scribunto, Titles) {
  expect_results({{"mw.title.new('one').id ~= mw.title.new('two').id and mw.title.new('none').id", "0"},
                  {"mw.title.new('a%20b')", "nil"},
                  {"mw.title.new('100% b')", "100% b"},
                  {"mw.title.new('none').content", "false"},
                  {"mw.title.new('a# b_ c_').fullText", "a# b c"},
                  {"mw.title.new('w:a').isTalkPage", "nil"},
                  {"mw.title.new('doi:a').isLocal", "false"},
                  {"mw.title.new('Module:a').talkNsText", "Module talk"},
                  {"mw.title.new('Template:a/s.css').contentModel", "sanitized-css"},
                  {"mw.site.namespaces['_user__talk '].id", "3"},
                  {"fails(mw.site.interwikiMap, 'some')", "true"}});
}

TEST(Scribunto, Text) {
  expect_results({{"mw.ustring.gsub('a', 'a', 'x%-y%%')", "x%-y%"},
                  {"string.gsub('a', 'a', 'x%-y')", "x-y"},
                  {"('a1'):gfind('%d')() .. string.gfind('a2', '%d')()", "12"},
                  {"fails(mw.ustring.gsub, 'a', ('a'):rep(10001), '')", "true"},
                  {"fails(mw.ustring.sub, ('a'):rep(2^21 + 1), 1)", "true"},
                  {"mw.text.nowiki('-a!! RFC 1\\n\\n!b~')", "&#45;a&#33;! RFC&#32;1 &#10;!b&#126;"},
                  {"mw.text.jsonEncode({[0] = 'a'})", R"(["a"])"},
                  {"fails(mw.text.jsonEncode, {[1/0] = 1})", "true"},
                  {"mw.uri.new('/?z=1&a&m=2')", "/?z=1&a&m=2"},
                  {"(function() for k, v in pairs(mw.uri.new('//h:1')) do if k == 'hostPort' then return v "
                   "end end end)()",
                   "h:1"}});
}

TEST(Scribunto, HtmlAndSvg) {
  expect_results(
      {{"mw.text.unstripNoWiki(tostring(mw.html.create('b'):attr('id', frame:extensionTag('nowiki', 'x'))))",
        R"(<b id="x"></b>)"},
       {"fails(function() mw.html.create('b'):addClass({}) end)", "true"},
       {"fails(function() mw.html.create('b'):attr({a = 1}, 2) end)", "true"},
       {"fails(function() mw.html.create('b'):attr(1, 2) end)", "true"},
       {"mw.svg.new():setAttribute('width', 2):setContent('<g/>'):toString()",
        R"(<svg width="2" xmlns="http://www.w3.org/2000/svg"><g/></svg>)"},
       {"mw.text.killMarkers(mw.svg.new():toImage()) .. '.'", "."}});
}

TEST(Scribunto, LanguagesAndMessages) {
  expect_results({{"mw.message.new('mainpage'):inLanguage('de'):plain()", "Hauptseite"},
                  {"mw.message.new('march-gen'):inLanguage('pl'):plain()", "marca"},
                  {"mw.language.new('de'):formatDuration(7260)", "2 Stunden und 1 Minute"},
                  {"mw.language.new('zh-tw'):toBcp47Code()", "zh-Hant-TW"},
                  {"#mw.language.getFallbacksFor('de-at', mw.language.FALLBACK_STRICT)", "1"},
                  {"mw.language.new('ru'):grammar('prepositional', 'Википедия')", "Википедии"},
                  {"fails(function() mw.language.new('a<b'):uc('c') end)", "true"},
                  {"fails(function() mw.language.new('en'):formatNum(0/0) end)", "true"}});
}

TEST(Scribunto, TheEnvironment) {
  expect_results({{"package.loaded.string == string and require('table') == table", "true"},
                  {"rawset(mw.loadData('Module:data'), 'k', 2) and mw.loadData('Module:data').k", "1"},
                  {"fails(mw.addWarning, {})", "true"},
                  {"require('luabit.hex').to_hex(require('bit').bor(10, 16))", "0x1A"},
                  {"#mw.ext.data.get('a.tab').data + #mw.ext.data.get('a.tab').schema.fields", "0"}});
  EXPECT_TRUE(wiki_returning("mw.ext.data.get('a.tab')").read("{{#invoke:m|f}}").lacks_shared_data);
}

TEST(Scribunto, AHeadingGetsTheNextNumberOnItsPage) {
  SmallWiki wiki =
      wiki_returning("frame:preprocess('=x='):match('^=.\\'\"`UNIQ%-%-h%-(%d+)%-%-QINU`\"\\'.x=$')");
  EXPECT_TRUE(wiki.text("{{#invoke:m|f}}\n==a==\n{{heading}}\n= not\n{{#if:1|\n==b==\n}}\n== {{PAGENAME}} == "
                        "<!-- c -->\n{{#invoke:m|f}}")
                  .ends_with("\n4"));
  EXPECT_EQ(
      SmallWiki({{"Module:m", "return {f = function(frame) return frame:preprocess('==x==') end}"}}, "en")
          .text("{{#invoke:m|f}}"),
      "x");
}

TEST(ParserFunctions, HasThoseOfNewerReleases) {
  const Examples examples{
      {"{{#isbn:978-3-16-148410-0}}", "ISBN 978-3-16-148410-0"},
      {"{{#dir}} {{#dir:he}} {{#bcp47}} {{#bcp47:sr-el}} {{#bcp47:pt-br}}", "ltr rtl en sr-Latn pt-BR"},
      {"{{#timef:2020-03-01 14:05}}; {{#timef:2020-03-01|date|de}}", "14:05, 1 March 2020; 1. März 2020"},
      {"{{#contentmodel}} {{#contentmodel:canonical|Module:a}}", "wikitext Scribunto"},
      {"{{USERLANGUAGE}} {{#interwikilink:w|Otter|otters}}{{#interlanguagelink:de|Otter}}", "en otters"}};
  for (const auto& [wikitext, text] : examples) EXPECT_EQ(SmallWiki().text(wikitext), text);
}

TEST(ParserFunctions, WhatIsNotImplementedIsNoted) {
  const Examples examples{{"{{#time:xtY|2020-01-01}}", "the date format xtY"},
                          {"{{#time:Y|second monday of 2020}}", "a date like second monday of 0000"},
                          {"{{GRAMMAR:genitive|a}}", "{{GRAMMAR:}}"},
                          {"{{Special:RecentChanges}}", "the text of a special page"},
                          {"<timeline>a</timeline>", "<timeline>"},
                          {"{{#babel:en}}", "#babel"}};
  for (const auto& [wikitext, detail] : examples)
    EXPECT_EQ(SmallWiki().read(wikitext).render_problems,
              (std::vector<RenderProblem>{{RenderProblem::Kind::Unanswered, detail}}));
}

}  // namespace
}  // namespace wikicrawl::testing
