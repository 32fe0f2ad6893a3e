#include "search/text_search.h"

#include <cmath>

#include "extract/language_choice.h"
#include "search/text_terms.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using Xapian::Query;

/// Up to this many matches, the total is exact.
constexpr unsigned kCountedMatches = 1000;
constexpr std::size_t kMostStemmers = 8;
constexpr std::size_t kSnippetBytes = 220;
// Above any BM25 score, so that the order of the scores is that of the results.
constexpr double kTitleBonus = 1000;
constexpr double kWholeTitleBonus = 1000;

/// The commonest of the pages' languages.
Strings stemmer_languages(const Xapian::Database& database) {
  std::vector<std::pair<Xapian::doccount, std::string>> ranked;
  for (auto term = database.allterms_begin(terms::kStemmerPrefix); term != database.allterms_end(); ++term)
    ranked.emplace_back(term.get_termfreq(), after(*term, terms::kStemmerPrefix));
  std::ranges::sort(ranked, std::greater{});
  Strings languages;
  for (const auto& [pages, language] : ranked) {
    if (languages.size() < kMostStemmers && !terms::stemmer_for(language).is_none())
      languages.push_back(language);
  }
  return languages;
}

/// Xapian would not stem a word with a capital, which in German is every noun.
std::string without_capitals(std::string_view text) {
  Strings words;
  for (const std::string_view word : split(text, ' ')) {
    const bool is_operator = has(std::array<std::string_view, 5>{"AND", "OR", "NOT", "XOR", "NEAR"}, word);
    words.push_back(is_operator ? std::string(word) : lower_case(replace_all(word, "İ", "i"), ""));
  }
  return join(words, " ");
}

/// As each stemmer reads it, and without any, for the pages in other languages.
Query parse(const std::string& text, const Strings& languages, const std::string& prefix) {
  using Parser = Xapian::QueryParser;
  Parser parser;
  parser.set_default_op(Query::OP_AND);
  std::vector<Query> readings;
  for (const std::string& language : languages) {
    parser.set_stemmer(terms::stemmer_for(language));

    readings.push_back(parser.parse_query(
        text, Parser::FLAG_PHRASE | Parser::FLAG_BOOLEAN | Parser::FLAG_LOVEHATE | Parser::FLAG_CJK_NGRAM,
        prefix));
  }
  return {Query::OP_MAX, readings.begin(), readings.end()};
}

/// Xapian looks at all of a text, so it gets only a stretch from the first line with a word of the query.
std::string promising_part(std::string_view text, const Query& query) {
  constexpr std::size_t kStretch = 1200;
  const std::string lower = ascii_lower(text);
  std::size_t first = std::string::npos;
  std::size_t longest = 0;
  for (auto term = query.get_unique_terms_begin(); term != query.get_unique_terms_end(); ++term) {
    const std::string word = (*term).substr((*term).starts_with('Z') ? 1 : 0);
    const std::size_t at =
        word.size() > longest ? std::min(lower.find(word), lower.find(capitalised(word))) : std::string::npos;
    if (at != std::string::npos) std::tie(first, longest) = std::pair(at, word.size());
  }
  std::size_t begin = first == std::string::npos ? 0 : text.rfind('\n', first) + 1;
  if (first != std::string::npos && first - begin > kStretch / 2) begin = first - (kStretch / 4);
  const auto whole_character = [&](std::size_t at) {
    while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) ++at;
    return at;
  };
  begin = whole_character(begin);
  return replace_all(text.substr(begin, whole_character(begin + kStretch) - begin), "\n", " ");
}

Strings snippet_of(const Xapian::MSet& matches, const Query& query, const Page& page) {
  constexpr unsigned kFlags = Xapian::MSet::SNIPPET_EXHAUSTIVE | Xapian::MSet::SNIPPET_CJK_NGRAM;
  const std::string marked =
      matches.snippet(promising_part(terms::searchable(page.text), query), kSnippetBytes,
                      terms::stemmer_for(page.lang), kFlags, "\1", "\1", "…");
  Strings parts;
  for (const std::string_view html : split(marked, '\1'))
    parts.push_back(replace_all(replace_all(replace_all(html, "&lt;", "<"), "&gt;", ">"), "&amp;", "&"));
  return parts;
}

class Search {
 public:
  Search(const Xapian::Database& database, const Snapshot& snapshot, const SearchQuery& query)
      : database_(database), snapshot_(snapshot), query_(query) {}

  SearchResult run() && {
    if (database_.get_doccount() == 0) return {};
    const std::string text = without_capitals(terms::searchable(query_.text));
    Strings languages = stemmer_languages(database_);
    if (languages.size() != 1 ||
        database_.get_termfreq(terms::kStemmerPrefix + languages[0]) != database_.get_doccount())
      languages.emplace_back();
    Query in_title;
    try {
      anywhere_ = parse(text, languages, "");
      in_title = parse(text, languages, terms::kTitlePrefix);
    } catch (const Xapian::QueryParserError& error) {
      fail_usage(
          "the query cannot be read ({}). Put quotation marks around AND, OR and NOT to search for these "
          "words.",
          error.get_msg());
    }
    const Query matching = in_language(anywhere_);
    const Query whole_title(terms::whole_title(replace_all(query_.text, "\"", "")));
    Xapian::FixedWeightPostingSource bonus(kWholeTitleBonus);
    // The whole title also finds pages such as "?" and "C++", in which Xapian sees no word or another.
    add_tier((matching & in_title) | in_language(Query(Query::OP_FILTER, Query(&bonus), whole_title)),
             kTitleBonus);
    if (!anywhere_.empty()) add_tier(Query(Query::OP_AND_NOT, matching, in_title | whole_title), 0);
    return std::move(result_);
  }

 private:
  [[nodiscard]] Query in_language(const Query& query) const {
    const LanguageChoice language(query_.lang);
    if (language.is_any()) return query;
    const Query filter =
        Query(terms::language(trim(query_.lang))) |
        Query(terms::language(language.code().empty() ? trim(query_.lang) : language.code()));
    if (!language.is_known() && !database_.term_exists(terms::language(trim(query_.lang))))
      language.reject("--lang", {});
    return {Query::OP_FILTER, query, filter};
  }

  /// Its matches follow those of the earlier tiers.
  void add_tier(const Query& tier, double bonus) {
    Xapian::Enquire enquire(database_);
    enquire.set_query(tier);
    enquire.set_weighting_scheme(Xapian::BM25Weight());
    const auto first = static_cast<unsigned>(query_.offset - std::min(query_.offset, result_.total));
    const auto wanted = static_cast<unsigned>(query_.limit - result_.hits.size());
    const Xapian::MSet matches =
        enquire.get_mset(first, wanted, std::max(kCountedMatches, first + wanted + 1));
    result_.total += matches.get_matches_estimated();
    result_.total_is_exact &= matches.get_matches_lower_bound() == matches.get_matches_upper_bound();
    for (auto match = matches.begin(); match != matches.end(); ++match) {
      const std::optional<PageHead> head = snapshot_.page_of(*match);
      if (head)
        result_.hits.push_back({head->url, head->title,
                                snippet_of(matches, anywhere_, snapshot_.article(*head).page),
                                bonus + match.get_weight()});
    }
  }

  const Xapian::Database& database_;
  const Snapshot& snapshot_;
  const SearchQuery& query_;
  Query anywhere_;
  SearchResult result_;
};

}  // namespace

void SearchQuery::check() const {
  constexpr std::size_t kLongest = 1000;
  constexpr std::uint64_t kMostResults = 1000;
  constexpr std::uint64_t kFurthest = 100'000;
  if (trim(text).empty()) fail_usage("the query is empty. Give some words to search for.");
  if (text.size() > kLongest || !is_valid_utf8(text))
    fail_usage("the query is not UTF-8, or is over {} bytes. Give a shorter one.", kLongest);
  if (limit > kMostResults)
    fail_usage("--limit {} is out of range. Give at most {}, and page with --offset.", limit, kMostResults);
  if (offset > kFurthest)
    fail_usage("--offset {} is out of range. Give at most {}, or narrow the query.", offset, kFurthest);
}

SearchResult search(const DerivedIndex& index, const Snapshot& snapshot, const SearchQuery& query) {
  query.check();
  return index.read(
      [&](const Xapian::Database& database) { return Search(database, snapshot, query).run(); });
}

Json search_json(const SearchResult& result) {
  Json hits = Json::array();
  for (const SearchHit& hit : result.hits) {
    hits.push(std::move(Json::object()
                            .set("url", hit.url)
                            .set("title", hit.title)
                            .set("snippet", join(hit.snippet, ""))
                            .set("score", std::round(hit.score * 1e4) / 1e4)
                            .set("snippet_parts", hit.snippet)));
  }
  Json json = Json::object();
  json.set("total", result.total)
      .set("total_is_exact", result.total_is_exact)
      .set("results", std::move(hits));
  return json;
}

}  // namespace wikicrawl
