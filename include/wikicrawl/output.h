#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "wikicrawl/status.h"
#include "wikicrawl/words.h"

namespace wikicrawl {

// Each struct up to OutputKind has the options of one `wikicrawl export` command, named like its flags.
// `lang` is a language's code or name, `outside` adds the pages of other sites, `sites` keeps only those
// hosts, and `categories` only the pages in any of those. `parts` names kinds of blocks.

struct PageOptions {
  enum class Format : std::uint8_t { Jsonl, Text, Markdown, Sentences };

  Format format = Format::Jsonl;
  std::string lang{};
  bool sections = false;
  bool no_disambiguation = false;
  bool no_reference_sections = false;
  bool no_near_duplicates = false;
  std::uint64_t min_words = 0;
  bool outside = false;
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
  std::vector<std::string> parts{};
  bool links = false;
  bool no_emphasis = false;
  bool unique = false;
  std::vector<std::string> abbreviations{};  ///< Paths of files.
  std::string since{};                       ///< The path of an earlier export.
};

struct DatasetOptions {
  enum class Format : std::uint8_t { Text, Markdown };

  Format format = Format::Text;
  std::uint32_t shard_size = 500;  ///< In MB of JSON.
  std::string lang{};
  bool sections = false;
  bool no_disambiguation = false;
  bool no_reference_sections = false;
  bool no_near_duplicates = false;
  std::uint64_t min_words = 0;
  bool outside = false;
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
  std::vector<std::string> parts{};
  bool links = false;
  bool no_emphasis = false;
};

struct ChunkOptions {
  std::uint64_t max_words = 300;
  std::string lang{};
  bool no_disambiguation = false;
  bool no_reference_sections = false;
  bool no_near_duplicates = false;
  std::uint64_t min_words = 0;
  bool outside = false;
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
  std::vector<std::string> parts{};
  bool links = false;
  bool no_emphasis = false;
  std::vector<std::string> abbreviations{};  ///< Paths of files.
  std::string since{};                       ///< The path of an earlier export.
};

struct NgramOptions {
  std::uint64_t n = 2;
  /// Filters on counts apply to an n-gram, and the others to each of its words. Those on entries do not
  /// apply.
  WordOptions words{.sort = WordOptions::Sort::Count};
};

struct EntryOptions {
  enum class Format : std::uint8_t { Jsonl, Kaikki, Stardict };

  Format format = Format::Jsonl;
  std::string lang{};
  bool outside = false;
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
  std::string name{};  ///< A StarDict dictionary's title.
  /// Keeps only the entries of the words that these filters keep. Its language and its pages are those above.
  WordOptions words{};
};

struct FormOptions {
  std::string lang{};
  bool outside = false;
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
};

struct TranslationOptions {
  std::string lang{};
  std::string to{};
  bool outside = false;
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
};

struct SqliteOptions {
  std::string lang{};
  bool outside = false;
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
};

struct WarcOptions {
  bool outside = false;
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
};

struct GraphOptions {
  enum class Format : std::uint8_t { Tsv, Graphml, Dot, Json };

  Format format = Format::Tsv;
  bool by_host = false;
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
};

/// With an output file, it writes a bulk file. Without one, it brings the index at `url` up to date.
struct OpenSearchOptions {
  std::string url{};
  bool rebuild = false;
  std::string ca_file{};
  std::vector<std::string> sites{};
  std::vector<std::string> categories{};
};

/// What an output holds, with the options of that kind.
using OutputKind = std::variant<WordOptions, PageOptions, DatasetOptions, NgramOptions, EntryOptions,
                                FormOptions, TranslationOptions, SqliteOptions, WarcOptions, GraphOptions,
                                OpenSearchOptions, ChunkOptions>;

struct OutputOptions {
  OutputKind kind{};
  /// The path to write, which appears whole or not at all. A name that ends in .gz or .zst is compressed.
  /// Empty means standard output.
  std::string output{};
  std::optional<double> max_degraded_percent{};
};

/// Checks the options without a store. Throws an Error of the kind Usage.
WIKICRAWL_API void validate(const OutputOptions& options);

struct OutputResult {
  std::uint64_t count = 0;  ///< Of words, pages or rows.
  CorpusStatus status{};
  std::vector<std::string> warnings{};  ///< The first 1,000.
};

}  // namespace wikicrawl
