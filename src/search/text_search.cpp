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
// Above any BM25 score, so that sorting by score keeps the tiers in order.
constexpr double kTitleBonus = 1000;
constexpr double kWholeTitleBonus = 1000;

/// Returns the commonest of the pages' languages.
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

/// Normalises the query except for its operators, which Xapian recognises by their capitals.
std::string searchable_query(std::string_view text, std::string_view language) {
  static constexpr ByteSet kGaps(" ()\t\n");
  const std::string spaced = replace_all(text, "\u3000", " ");
  std::string query;
  for (std::string_view rest = spaced; !rest.empty();) {
    const std::string_view word = rest.substr(0, std::max<std::size_t>(kGaps.span(rest, false), 1));
    const bool is_operator = has(std::array<std::string_view, 5>{"AND", "OR", "NOT", "XOR", "NEAR"}, word);
    query += is_operator ? fmt::format(" {} ", word) : terms::searchable(word, language);
    rest.remove_prefix(word.size());
  }
  return query;
}

Query parse(std::string_view text, const std::string& language, const std::string& prefix) {
  using Parser = Xapian::QueryParser;
  Parser parser;
  parser.set_default_op(Query::OP_AND);
  parser.set_stemmer(terms::stemmer_for(language));
  try {
    return parser.parse_query(
        searchable_query(text, language),
        Parser::FLAG_PHRASE | Parser::FLAG_BOOLEAN | Parser::FLAG_LOVEHATE | Parser::FLAG_CJK_NGRAM, prefix);
  } catch (const Xapian::QueryParserError& error) {
    fail_usage(fmt::format("the query cannot be read ({})", error.get_msg()),
               "To search for the words AND, OR and NOT, write them in lower case.");
  }
}

/// Matches each page against the query as stemmed in the page's language. Rarer languages are not stemmed.
Query parse_for_all(std::string_view text, const Xapian::Database& database, const std::string& prefix) {
  std::vector<Query> readings;
  Query stemmed_pages;
  for (const std::string& language : stemmer_languages(database)) {
    const std::string term = terms::kStemmerPrefix + language;
    if (database.get_termfreq(term) == database.get_doccount()) return parse(text, language, prefix);
    readings.emplace_back(Query::OP_FILTER, parse(text, language, prefix), Query(term));
    stemmed_pages |= Query(term);
  }
  readings.emplace_back(Query::OP_AND_NOT, parse(text, "", prefix), stemmed_pages);
  return {Query::OP_MAX, readings.begin(), readings.end()};
}

/// Returns an excerpt from the first line with a query word. Xapian scans all the text that it gets for a
/// snippet.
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

Strings snippet_of(const Xapian::MSet& matches, const Query& query, const PageContent& page) {
  constexpr unsigned kFlags = Xapian::MSet::SNIPPET_EXHAUSTIVE | Xapian::MSet::SNIPPET_CJK_NGRAM;
  // The description usually repeats the start of the text.
  const bool adds_description = !contains(page.text, before(page.description, "…"));
  const std::string text =
      terms::readable(adds_description ? page.text + "\n" + page.description : page.text, page.lang);
  const std::string marked =
      replace_all(matches.snippet(promising_part(text, query), kSnippetBytes, terms::stemmer_for(page.lang),
                                  kFlags, "\1", "\1", "…"),
                  terms::kWordBreak, "");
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
    anywhere_ = parse_for_all(query_.text, database_, "");
    const Query in_title = parse_for_all(query_.text, database_, terms::kTitlePrefix);
    const Query matching = in_language(anywhere_);
    const std::string typed = replace_all(query_.text, "\"", "");
    const Query whole_title =
        Query(terms::whole_title(typed)) | redirected_by(Query(terms::whole_redirect(typed)));
    // A word that is excluded counts in the page, and not only in the redirect.
    const bool excludes =
        contains(query_.text, " -") || query_.text.starts_with('-') || contains(query_.text, "NOT");
    const Query redirected =
        excludes ? Query() : redirected_by(parse(query_.text, "", terms::kRedirectPrefix));
    Xapian::FixedWeightPostingSource bonus(kWholeTitleBonus);
    // Matching the whole title also finds pages such as "?" and "C++", which Xapian's tokenizer drops or
    // alters.
    add_tier(
        (matching & in_title) | in_language(Query(Query::OP_FILTER, Query(&bonus), whole_title) | redirected),
        kTitleBonus);
    if (!anywhere_.empty())
      add_tier(Query(Query::OP_AND_NOT, matching, in_title | whole_title | redirected), 0);
    return std::move(result_);
  }

 private:
  /// Returns a query for the pages that the best matching redirects lead to.
  [[nodiscard]] Query redirected_by(const Query& redirects) const {
    constexpr unsigned kMost = 100;
    Xapian::Enquire enquire(database_);
    enquire.set_query(redirects);
    const UrlId last_id = snapshot_.counters().last_id;  // The index may be ahead of the snapshot.
    Strings pages;
    for (const Xapian::docid id : enquire.get_mset(0, kMost)) {
      if (id <= last_id) add_once(pages, terms::page(snapshot_.resolve_redirects(id).id));
    }
    return pages.empty() ? Query()
                         : Query(Query::OP_SCALE_WEIGHT, Query(Query::OP_OR, pages.begin(), pages.end()), 0);
  }

  [[nodiscard]] Query in_language(const Query& query) const {
    const LanguageChoice language(query_.lang);
    if (language.is_any()) return query;
    const Query filter =
        Query(terms::language(trim(query_.lang))) |
        Query(terms::language(language.code().empty() ? trim(query_.lang) : language.code()));
    if (!language.is_known() && !database_.term_exists(terms::language(trim(query_.lang))))
      language.reject("lang", {});
    return {Query::OP_FILTER, query, filter};
  }

  /// Adds a query whose matches rank after those of the earlier tiers.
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

  if (trim(text).empty()) fail_usage("the query is empty", "Give some words to search for.");
  if (text.size() > kLongest || !is_valid_utf8(text))
    fail_usage(fmt::format("the query is not UTF-8, or is over {} bytes", kLongest), "Give a shorter one.");
  if (std::ranges::all_of(tokens(text, " "), [](std::string_view word) { return word.starts_with('-'); }))
    fail_usage("the query only excludes words",
               "Add one to search for, or put an ending such as \"-ing\" in quotation marks.");
  if (limit > kMostResults)
    fail_option("limit", fmt::format("{} is out of range", limit),
                fmt::format("Give at most {}, and page with --offset.", kMostResults));
  if (offset > kFurthest)
    fail_option("offset", fmt::format("{} is out of range", offset),
                fmt::format("Give at most {}, or narrow the query.", kFurthest));
}

SearchResult search(const DerivedIndex& index, const Snapshot& snapshot, const SearchQuery& query) {
  query.check();
  return index.read(
      [&](const Xapian::Database& database) { return Search(database, snapshot, query).run(); });
}

}  // namespace wikicrawl
