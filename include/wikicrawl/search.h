#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "wikicrawl/error.h"
#include "wikicrawl/page.h"
#include "wikicrawl/status.h"

namespace wikicrawl {

/// The indexes that a Corpus derives from its store.
enum class Index : std::uint8_t {
  Text,     ///< For search().
  Links,    ///< For backlinks(), page() and graph().
  Entries,  ///< For lookup() and page().
};

/// A part of a long list.
struct Slice {
  std::uint64_t offset = 0;
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
};

/// The options of `wikicrawl search`, named like its flags.
struct SearchOptions {
  static constexpr std::uint64_t kMaxLimit = 1000;
  static constexpr std::uint64_t kMaxOffset = 100'000;

  std::string lang{};
  std::uint64_t limit = 10;
  std::uint64_t offset = 0;
  bool rebuild = false;  ///< Builds the index anew first.
};

struct SearchHit {
  std::string url;
  std::string title;
  std::vector<std::string> snippet;  ///< Alternating plain and matching parts, starting with a plain one.
  double score = 0;
};

struct SearchResult {
  std::uint64_t total = 0;
  bool total_is_exact = true;
  std::vector<SearchHit> hits;
};

/// What a dictionary has for a word.
struct WordLookup {
  std::vector<Entry> entries;  ///< The word's own.
  std::vector<Entry> lemmas;   ///< Those that it is a form of.
  /// If there are neither: the dictionary's words that are one typing mistake away.
  std::vector<std::string> suggestions{};
  /// The URLs of the word's own pages and of the lemmas' that a failed or missing template has degraded.
  std::vector<std::string> degraded_pages{};
};

/// Returns the tags that `lemma` gives to each of its forms that is spelt like `form`, in reading order.
WIKICRAWL_API std::vector<std::vector<std::string>> tags_as_form(const Entry& lemma, std::string_view form);

/// Returns the names of all grammar tags, in the order in which a grammar would say them: "past participle".
WIKICRAWL_API std::vector<std::string> tags_in_reading_order();

/// One end of a link.
struct LinkedPage {
  std::string url;
  std::string title;  ///< Empty for a page that is not stored.
  std::string kind;   ///< "internal", "fringe" or "followed".
};

struct Backlinks {
  std::uint64_t total = 0;
  std::vector<LinkedPage> pages;  ///< The slice that was asked for, in the order of the titles.
};

/// All that the store knows of one URL.
struct PageDetails {
  Page page;           ///< It has only its URL if it is not stored.
  std::string kind;    ///< As in LinkedPage, or else "queued", "skipped", "failed", "missing" or "gone".
  std::string reason;  ///< Why it is not stored, or empty.
  std::vector<Entry> entries;
  std::vector<LinkedPage> links;
  Backlinks backlinks;
  bool is_degraded = false;  ///< A failed or missing template has cost it some of its content.
  Quality quality{};         ///< The findings of this page alone, without those that compare two pages.
};

/// Chooses a part of the link graph.
struct GraphQuery {
  std::string centre{};  ///< A page's URL or title. Empty means the start pages, at any depth.
  std::uint64_t depth = 1;
  std::uint64_t limit = 4000;  ///< Of nodes.
};

struct Graph {
  std::vector<LinkedPage> nodes;
  std::vector<std::pair<std::size_t, std::size_t>> links;  ///< Indexes of `nodes`, from source to target.
  bool more_nodes = false;                                 ///< The limit has left some out.
  bool more_links = false;
};

}  // namespace wikicrawl
