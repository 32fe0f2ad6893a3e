#include "fuzz/targets.h"

#include <random>
#include <stdexcept>

#include "base/error.h"
#include "engines/engines.h"
#include "engines/mediawiki/api.h"
#include "engines/sitemap.h"
#include "fuzz/lua_programs.h"
#include "importing/conversion.h"
#include "robots/robots_txt.h"
#include "store/record_format.h"
#include "store/structure_format.h"
#include "support/pages.h"
#include "support/wikitext.h"
#include "text/list_file.h"
#include "text/sentence_breaker.h"
#include "text/unicode.h"
#include "text/word_breaker.h"
#include "views/chunks.h"
#include "views/markdown/pieces.h"
#include "views/sentences.h"
#include "wikitext/lua/pattern_matcher.h"
#include "wikitext/preprocess/preprocessor.h"

namespace wikicrawl::testing {
namespace {

void expect(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

Wiki wiki_in(const char* language) {
  return {
      {require_url("https://wiki.test/wiki/"), "/w/index.php"}, language, "Testwiki", {}, true, "/w/api.php"};
}

void expect_clean(const Article& article) {
  const auto is_clean = [](std::string_view text) { return printable(text) == text; };
  expect(is_clean(replace_all(article.page.text, "\n", " ")), "the text is UTF-8 without control codes");
  expect(is_clean(article.page.title) && is_clean(article.page.description),
         "so are the title and the description");
  for (const Entry& entry : article.entries) {
    expect(is_clean(entry.word) && std::ranges::all_of(entry.forms, is_clean) &&
               std::ranges::all_of(entry.ipa, is_clean),
           "so are the words");
  }
  const PackedPage packed = pack_page(article, 1);
  expect(unpack_text(packed.head, packed.text).page.text == article.page.text,
         "a page comes back from the store");
  expect(std::ranges::is_sorted(article.runs, {}, &LanguageRun::begin) &&
             (article.runs.empty() || article.runs.back().begin <= article.page.text.size()),
         "the runs lie in the text");
}

void html_page(std::string_view input) {
  const Article article = parse(std::string(input)).article;
  expect_clean(article);
  expect(decode_structure(encode_structure(article.structure), article.page.text.size()) == article.structure,
         "blocks come back from the store");
  const PageView page(article, {});
  expect(page.text_of({.blocks = page.blocks()}) == article.page.text, "the blocks cover the text");
  const markdown::Style style{true, [](std::string_view title) { return std::string(title); }};
  expect(is_valid_utf8(markdown::write_page(page, style)), "Markdown splits no character");
  SentenceBreaker breaker("en");
  expect(std::ranges::all_of(clean_sentences(page, breaker), is_valid_utf8), "nor do sentences");
  for (const Chunk& chunk : chunks_of(page, "", 5, style, breaker))
    expect(is_valid_utf8(chunk.text), "nor do chunks");
}

void url(std::string_view input) {
  const WikiLayout layout = wiki_in("en").layout;
  const auto parsed = require_url("https://wiki.test/wiki/a/b?c").resolve(input);
  const std::string title = mediawiki::title_of_plain_link(layout, input);
  if (!parsed) {
    expect(title.empty(), "a plain link is a URL");
    return;
  }
  expect(Url::parse(parsed->str()) == parsed, "a URL survives being written");
  expect(parsed->normalised().normalised() == parsed->normalised(), "normalising twice changes nothing");
  const auto address = mediawiki::address_of(layout, *parsed);
  expect(title.empty() || (address && address->title == title && address->view == PageAddress::View::Page),
         "the short way to a title equals the long one");
}

/// RFC 9309's wildcards, by trying every way to match.
bool pattern_matches(std::string_view pattern, std::string_view path) {
  if (pattern.empty() || pattern == "$") return pattern.empty() || path.empty();
  if (pattern[0] == '*')
    return pattern_matches(pattern.substr(1), path) ||
           (!path.empty() && pattern_matches(pattern, path.substr(1)));
  return path.starts_with(pattern[0]) && pattern_matches(pattern.substr(1), path.substr(1));
}

/// The longest matching rule decides, and Allow wins a tie. A tiny alphabet makes rules match often.
void expect_rule_precedence(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto random_path = [&](std::string_view alphabet) {
    std::string path = "/";
    for (auto size = random() % 5; size > 0; --size) path += alphabet[random() % alphabet.size()];
    return path;
  };
  const std::string path = random_path("ab");
  std::string text = "User-agent: *\n";
  std::pair<std::size_t, bool> winner{0, true};
  for (int i = 0; i < 6; ++i) {
    std::string pattern = random_path("ab*");
    if (random() % 3 == 0) pattern += '$';
    const bool allow = random() % 2 == 0;
    text += fmt::format("{}: {}\n", allow ? "Allow" : "Disallow", pattern);
    if (pattern_matches(pattern, path)) winner = std::max(winner, {pattern.size(), allow});
  }
  expect(RobotsTxt(text, "wikicrawl").check(path).allowed == winner.second,
         "the longest matching rule decides");
}

/// The delay, and the verdicts on every path that `probes` mentions.
std::string robots_verdicts(const std::string& text, std::string_view probes) {
  const RobotsTxt rules(text, "wikicrawl");
  std::string verdicts = fmt::format("{} {}", rules.crawl_delay().count(), rules.check("/").rule);
  for (const std::string_view word : tokens(probes.substr(0, 1000), " :$\r\n"))
    verdicts += "\n" + rules.check(word).rule;
  return verdicts;
}

void robots(std::string_view input) {
  static_cast<void>(
      RobotsTxt(input, "wikicrawl"));  // The properties below never start with the input's own bytes.
  input = input.substr(0, RobotsTxt::kMaxBytes / 16);
  const std::string lines = replace_all(input, "\r", "\n") + "\n";
  // Two blank lines hold the place of the group that is added below, so that line numbers stay the same.
  const std::string text = "\n\n" + lines;
  const std::string verdicts = robots_verdicts(text, input);
  for (const char* line_end : {"\r\n", "\r"})
    expect(robots_verdicts(replace_all(text, "\n", line_end), input) == verdicts, "line ends do not matter");
  expect(robots_verdicts(replace_all(text, "\n", "#: /\n"), input) == verdicts, "comments do not matter");
  expect(robots_verdicts("User-agent: wikicrawler\nDisallow: /\n" + lines, input) == verdicts,
         "another agent's group does not matter");

  // A path longer than any of the input's rules can be, even after escaping.
  const std::string path = "/" + std::string(3 * input.size(), 'a');
  const RobotsTxt closed(text + "User-agent: WikiCrawl/1\nDisallow: " + path, "wikicrawl");
  expect(!closed.check(path).allowed, "nothing before our own group hides it");
  expect_rule_precedence(hash64(input));
}

void lua_program(std::string_view input) {
  const SmallWiki::Pages pages{{"Module:m", generate_lua_module(input)},
                               {"Module:data", "return {1, {k = 'a'}}"},
                               {"Template:t", "{{{1}}}"}};
  SmallWiki wiki(pages);
  const Article first = wiki.read("{{#invoke:m|f|a|k=b}}");
  expect_clean(first);
  expect(first.page.text == "end" || first.is_degraded || first.lacks_shared_data,
         "a program ends, or its page says why not");
  expect(wiki.read("{{#invoke:m|f|a|k=b}}").render_problems == first.render_problems,
         "a program leaves nothing behind");
}

Strings lua_program_seeds() {
  Strings seeds;
  for (int seed = 0; seed < 8; ++seed) {
    std::string& choices = seeds.emplace_back();
    while (choices.size() < 400) choices += digest(choices + std::to_string(seed));
  }
  return seeds;
}

void wikitext_page(std::string_view input) {
  const std::string text(input);
  for (const char* language : {"en", "fr", "de", "ru", "zh"})
    expect_clean(
        SmallWiki({{"Template:self", text}, {"Template:t", "{{{1}}} {{{a|b}}}"}}, language).read(input));
}

void expect_nested(wikitext::Nodes nodes, std::string_view source) {
  for (const wikitext::Node& node : nodes) {
    if (node.text.empty()) continue;
    expect(node.text.begin() >= source.begin() && node.text.end() <= source.end(),
           "nodes lie in order within their parent");
    expect_nested(node.children, node.text);
    source = {node.text.end(), source.end()};
  }
}

void preprocessor(std::string_view input) {
  using wikitext::Reading;
  static const wikitext::SiteConfig site(wiki_in("en"));
  for (const Reading reading : {Reading::AsPage, Reading::AsTemplate}) {
    const std::vector<wikitext::Node> nodes = preprocess(input, reading, site);
    expect_nested(nodes, input);
    std::string whole;
    for (const wikitext::Node& node : nodes) whole += node.text;
    expect(whole == input || contains(input, "<"), "only comments and inclusion tags remove text");
  }
}

/// The first line is the pattern, and the rest the text.
void pattern(std::string_view input) {
  using wikitext::TextUnit;
  const std::string_view text = after(input, "\n");
  for (const TextUnit unit : {TextUnit::Byte, is_valid_utf8(input) ? TextUnit::CodePoint : TextUnit::Byte}) {
    wikitext::WorkBudget budget({100'000, 100'000, 0});
    budget.begin_call();
    const wikitext::Pattern pattern(before(input, "\n"), unit);
    wikitext::PatternMatcher matcher(text, pattern, budget);
    try {
      if (!matcher.find(0, false)) continue;
    } catch (const std::runtime_error&) {
      continue;  // It is malformed, or takes too many steps.
    }
    const auto whole = matcher.whole();
    expect(whole.begin <= whole.end && whole.end <= text.size(), "a match lies within the text");
    for (const auto& capture : matcher.captures()) {
      expect(whole.begin <= capture.begin && capture.begin <= capture.end && capture.end <= whole.end,
             "a capture lies within the match");
      expect(unit == TextUnit::Byte || is_valid_utf8(text.substr(capture.begin, capture.end - capture.begin)),
             "a capture splits no character");
    }
  }
}

void words(std::string_view input) {
  static KnownChunks known;
  const std::string text = printable(input);
  for (const char* language : {"en", "fr", "sv", "tr"}) {
    std::string plain;
    std::string quick;
    WordBreaker(language).split(text, [&](std::string_view word) { plain.append(word) += '\n'; });
    WordBreaker(language, &known).split(text, [&](std::string_view word) { quick.append(word) += '\n'; });
    expect(plain == quick, "the quick way to words equals ICU's");

    std::string joined;
    SentenceBreaker(language).split(text, [&](std::string_view sentence) { joined += sentence; });
    const auto letters = [](std::string_view all) { return std::ranges::count_if(all, is_alpha); };
    expect(letters(joined) == letters(text), "sentences lose and repeat no letter");
  }
}

class OnePiece final : public ByteSource {
 public:
  explicit OnePiece(std::string_view bytes) : bytes_(bytes) {}
  bool read(std::string& bytes) override {
    bytes += bytes_;
    return !std::exchange(bytes_, {}).empty();
  }

 private:
  std::string_view bytes_;
};

template <std::unique_ptr<ImportFormat> (*kFormat)(ByteBuffer&)>
void import(std::string_view input) {
  ByteBuffer buffer(std::make_unique<OnePiece>(input));
  const auto format = kFormat(buffer);
  const CrawlRecord crawl{{}, {"wiki.test"}, {}, {wiki_in("en")}};
  while (auto record = format->next_record()) {
    if (auto page = format->parse(std::move(*record)))
      static_cast<void>(
          PageConverter{crawl, PagePipeline(crawl.settings), format->source(), wiki_in("en")}.convert(
              std::move(*page)));
  }
}

void sitemap(std::string_view input) {
  read_sitemap(std::string(input), require_url("https://wiki.test/sitemap.xml"), {wiki_in("en")}, {0});
}

void api_reply(std::string_view input) {
  const Wiki wiki = wiki_in("en");
  for (const std::string& asked :
       {mediawiki::site_info_url(wiki), mediawiki::all_pages_url(wiki, 0),
        mediawiki::category_url(wiki, "Category:A"), mediawiki::oldest_change_url(wiki)})
    mediawiki::read_reply(require_url(asked), input, wiki, 0);
}

void dokuwiki_listing(std::string_view input) {
  const Wiki wiki{.layout = dokuwiki_engine().guess_layout(require_url("https://wiki.test/doku.php")).value(),
                  .engine = EngineKind::DokuWiki};
  for (const SourceKind kind : {SourceKind::Index, SourceKind::Changes}) {
    const Url asked = require_url(engine_of(wiki).first_urls(wiki, {kind}).at(0).url);
    for (const ListedPage& page : engine_of(wiki).read_listing(wiki, asked, input, 0).batch.pages)
      expect(page.url.starts_with("https://wiki.test/doku.php?id="), "a listing names only the wiki's pages");
  }
}

void word_file(std::string_view input) {
  parse_list(std::string(input), input.size() % 2 == 0 ? "a.csv" : "a.txt");
}

template <typename Record>
void reread(std::string_view bytes) {
  const std::string once = encode(decode<Record>(bytes));
  expect(encode(decode<Record>(once)) == once, "a record survives being written");
}

/// The first byte picks the kind.
void record(std::string_view input) {
  using Read = void (*)(std::string_view);
  constexpr std::array<Read, 9> kReads{
      reread<UrlRecord>,
      reread<CrawlRecord>,
      reread<Counters>,
      reread<RateGroupRecord>,
      reread<std::vector<UrlId>>,
      [](std::string_view bytes) { for_each_headword(decode<PageHead>(bytes), [](const Headword&) {}); },
      [](std::string_view bytes) { unpack_text({}, compress_record(bytes)); },
      [](std::string_view bytes) { unpack_entries({.entry_count = 1}, compress_record(bytes)); },
      [](std::string_view bytes) { unpack_original(bytes); }};
  if (!input.empty()) kReads.at(static_cast<unsigned char>(input[0]) % kReads.size())(input.substr(1));
}

std::string warc_record(const std::string& type, const std::string& block) {
  return fmt::format(
      "WARC/1.1\r\nWARC-Type: {}\r\nWARC-Target-URI: https://wiki.test/wiki/a\r\nWARC-Date: "
      "2020-01-02T03:04:05Z\r\n"
      "Content-Length: {}\r\n\r\n{}\r\n\r\n",
      type, block.size(), block);
}

Strings wikitext_seeds() {
  const std::string functions =
      "{{t|{{#switch:a|b|a={{#expr:1+2^3 round 1}}}}|a={{#time:j F Y|2 May 2001 +1 day}}}}{{self}}"
      "{{padleft:x|5|ab}} {{#tag:poem|a}}{{#titleparts:a/b|1}}[[File:a|thumb|b [[c]]]] -{zh-cn:d;zh-tw:e}- "
      "<gallery>\nf|g</gallery>{{#lst:Template:self|h}}";
  const std::string english =
      "==English==\n===Noun===\n{{en-noun}}\n# {{lb|en|slang}} [[a|b]] ''c'' {{plural of|en|d}}<ref>e</ref>\n"
      "#: [http://f g]\n{|\n! h !! i\n|-\n| j || {{{1|k}}}\n|}\n; l : "
      "<nowiki>m</nowiki>__TOC__[[Category:N]]";
  const std::string french =
      "== {{langue|fr}} ==\n=== {{S|nom|fr|flexion}} ===\n'''a''' {{pron|a|fr}}\n# ''Pluriel de'' [[b]].";
  const std::string german =
      "== word ({{Sprache|Deutsch}}) ==\n=== {{Wortart|Substantiv|Deutsch}} ===\n"
      "{{Bedeutungen}}\n:[1] {{K|ugs.}} a";
  const std::string russian =
      "= {{-ru-}} =\n=== Морфологические и синтаксические свойства ===\n{{сущ ru m a 1a}}\n"
      "==== Значение ====\n# {{разг.}} а";
  return {functions, english, french, german, russian};
}

Strings record_seeds(const std::string& page) {
  const PackedPage packed = pack_page(parse(page).article, 1);
  Counters counters{3, 4, 5, 6, 7, 8, {{SkipReason::Robots, 1}}};
  counters.sources.emplace_back(PageListing{"https://wiki.test"});
  return {'\0' + encode(UrlRecord{1, "https://wiki.test/"}),
          "\1" + encode(CrawlRecord{{"a"}, {"b"}, {}, {wiki_in("en")}}),
          "\2" + encode(counters),
          "\3" + encode(RateGroupRecord{}),
          "\5" + encode(packed.head),
          "\6" + decompress_record(packed.text),
          "\7" + decompress_record(packed.entries),
          "\10" + pack_original({"a", Response{0, FetchError::None, "", 200, {{"a", "b"}}, page + page}})};
}

}  // namespace

const std::vector<FuzzTarget>& fuzz_targets() {
  static const std::string page =
      WikiPage{
          "cat",
          R"(<h2>English</h2><h3>Pronunciation</h3><ul><li><span class="IPA">/kæt/</span></ul><h3>Noun</h3>)"
          R"(<p><strong class="headword" lang="en">cat</strong> (<i>plural</i> <b lang="en" class="form-of">cats</b>))"
          R"(<ol><li>(<span class="ib-content">slang</span>) A <a href="/wiki/b%C3%A9#x">pet</a>&nbsp;&#x41;<ol><li>b</ol></ol>)"
          R"(<h4>Declension</h4><table class="inflection-table"><tr><th>a<td><span lang="en">cat's</span></table><!-- c -->)"}
          .html();
  static const std::vector<FuzzTarget> targets{
      {"html",
       html_page,
       {page, "<meta charset=koi8-r><main><p hidden>a<pre>b\nc</pre><script>d</script><a href=?e=f>g",
        "<h2>a*</h2><ul><li>b<ol><li><code>c`</code></ol></ul><table><tr><th colspan=2>d|<tr><td "
        "rowspan=2>e<td><math alttext=x^2></math></table><blockquote>1. f"}},
      {"url",
       url,
       {"/wiki/A_b%20c#d", "//[::1]:80/../%2e/a?b=c&title=d", "HTTP://u:p@0x7f.1/\\a", "https://é.test/é"}},
      {"robots", robots, {"User-agent: *\nDisallow: /a*b$\nAllow: /%7e\nCrawl-delay: 1.5\nSitemap: /s\n# c"}},
      {"preprocessor",
       preprocessor,
       {"a{{b|c={{{d|[[e|f]]}}}|-{g|h}-}}\n== i ==\n<!-- j --><ref k>l</ref>",
        "<noinclude>a</noinclude><onlyinclude>{{{{{b}}}}}</onlyinclude><includeonly>c"}},
      {"pattern", pattern, {"(%a+)%s-([^é%]-]*)()%b«»%f[%w]%1?$\nañb «c»añb", ".-(é?)[а-я%d]+%.\nxéя1."}},
      {"wikitext", wikitext_page, wikitext_seeds()},
      {"lua-program", lua_program, lua_program_seeds()},
      {"words",
       words,
       {"(l’eau, \"c:a\" well-known e.g. a.com 3rd /siːd/ 東京の学校 моло́ко “yıl”ın -x y- z!)"}},
      {"warc",
       import <warc_format>,
       {warc_record("response",
                    "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\n<p>a\r\n0\r\n\r\n") +
        warc_record("revisit", "HTTP/1.1 304 X\r\n\r\n") +
        warc_record("response", "HTTP/1.1 301 X\r\nLocation: /b\r\n\r\n")}},
      {"dump",
       import <xml_dump_format>,
       {"<mediawiki xml:lang=\"en\"><siteinfo><base>https://wiki.test/wiki/M</base><namespaces><namespace "
        "key=\"1\">T</namespace>"
        "</namespaces></siteinfo><page><title>a</title><revision><id>1</id><timestamp>2020-01-02T03:04:05Z</"
        "timestamp>"
        "<text>#REDIRECT [[b]]</text></revision></page><!-- c --></mediawiki>"}},
      {"ndjson",
       import <enterprise_format>,
       {R"({"name":"a","url":"https://wiki.test/wiki/a","date_modified":"2020-01-02T03:04:05Z","version":{"identifier":1},)"
        R"("redirects":[{"name":"b"}],"article_body":{"html":"<p>a"}})"
        "\n"}},
      {"sitemap",
       sitemap,
       {"<urlset><url><loc>https://wiki.test/wiki/a</loc><lastmod>2020-01-02T03:04+01:00</lastmod></url></"
        "urlset>",
        "<sitemapindex><sitemap><loc>/sitemap-w-NS_0-0.xml.gz</loc></sitemap></sitemapindex>",
        gzip_compress("https://wiki.test/a\n")}},
      {"api",
       api_reply,
       {R"({"continue":{"a":1},"query":{"pages":[{"title":"a","ns":0,"lastrevid":1}],"general":{"case":"first-letter"},)"
        R"("namespaces":{"1":{"id":1,"name":"T"}},"recentchanges":[{"title":"a","timestamp":"2020-01-02T03:04:05Z"}]}})",
        R"({"error":{"code":"maxlag","info":"a"}})"}},
      {"dokuwiki",
       dokuwiki_listing,
       {R"(<html><div id=index__tree><a class=idx_dir href="?idx=a">a</a><a class=wikilink1 href="?id=a:b">b</a></html>)",
        "<rss><channel><lastBuildDate>2 Jan 2020 03:04:05 "
        "+0000</lastBuildDate><item><link>/doku.php?id=a&amp;rev=1</link></item></channel></rss>"}},
      {"list", word_file, {"\uFEFFword;n\r\n\"a \"\"b\";1\n# c\n"}},
      {"record", record, record_seeds(page)},
  };
  return targets;
}

bool run_target(const FuzzTarget& target, std::string_view input) {
  try {
    target.run(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace wikicrawl::testing
