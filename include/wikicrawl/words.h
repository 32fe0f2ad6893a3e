#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wikicrawl/error.h"
#include "wikicrawl/range.h"

namespace wikicrawl {

/// The options of `wikicrawl words`, named like its flags.
struct WordOptions {
  enum class From : std::uint8_t { Default, Headwords, Titles, Text };
  enum class Sort : std::uint8_t { Alpha, Count, Bytes };
  enum class Apostrophe : std::uint8_t { Keep, Straight, Curly };
  /// Says which of a word's senses must have a label for the word to have it.
  enum class LabelRule : std::uint8_t { Every, Main, Any };
  enum class Format : std::uint8_t {
    Txt,
    Tsv,
    Csv,
    Jsonl,
    Hunspell,
    Aspell,
    Cspell,
    Aosp,
    Symspell,
    Lexicon
  };

  From from = From::Default;
  std::string lang{};
  Sort sort = Sort::Alpha;
  std::vector<std::string> pos{};
  bool lemmas = false;
  bool forms = false;
  std::vector<std::string> exclude_labels{};
  std::string variety{};
  Apostrophe apostrophe = Apostrophe::Keep;
  bool lower_case = false;
  std::uint64_t min_count = 0;
  std::uint64_t min_pages = 0;
  std::optional<std::uint64_t> top{};
  std::uint64_t min_length = 0;
  std::optional<std::uint64_t> max_length{};
  bool letters_only = false;
  bool single_words = false;
  std::vector<std::string> scripts{};
  std::string match{};
  std::vector<std::string> exclude_words{};  ///< Paths of files.
  std::vector<std::string> add_words{};      ///< Paths of files.
  std::string counts_from{};                 ///< The path of a store.
  bool outside = false;
  std::vector<std::string> sites{};

  bool no_offensive = false;
  std::vector<std::string> labels{};
  std::optional<LabelRule> label_rule{};
  bool exclude_forms = false;
  bool true_case = false;  ///< As with `--case true`.
  std::uint64_t bigrams = 0;
  Format format = Format::Txt;  ///< A list has only the words that its format can hold.

  std::vector<std::string> categories{};
  std::vector<std::string> parts{};
  bool no_disambiguation = false;
  bool no_reference_sections = false;
  bool no_near_duplicates = false;
  std::uint64_t min_words = 0;
  bool unique = false;
  std::vector<std::string> abbreviations{};  ///< Paths of files.
  bool header = false;
  bool zipf = false;
  bool by_lemma = false;
};

struct Word {
  std::string word;
  std::uint64_t count = 0;
  std::uint64_t pages = 0;
  double zipf = 0;  ///< With WordOptions::zipf: the logarithm to base 10 of its count in a billion words.
};

/// A word list that is read in bounded memory.
struct WordStream {
  Range<Word> words;
  std::uint64_t count = 0;
  std::uint64_t left_out = 0;  ///< The words that the format cannot hold.
  std::vector<std::string> warnings;
};

/// Why one word is in a list, or is not.
struct WIKICRAWL_API Verdict {
  std::string word;
  bool is_listed = false;
  std::string origin{};  ///< Where it is found, such as "it is a form of "dog" (English noun)"; else empty.
  std::string removed_by{};  ///< A flag, or the rule of a format; else empty.
  std::string needs{};       ///< The flag that would add it; else empty.
  std::string listed_as{};
  std::string other_spelling{};  ///< Of a word that differs from it only in letter case.
  bool may_lack_labels = false;  ///< It was removed because a failed template may have lost its labels.
  std::uint64_t count = 0;
  std::uint64_t pages = 0;
  std::string
      counted_as{};  ///< The spelling that `--case true` has given to all its occurrences; else empty.

  /// Returns the verdict in one or two sentences.
  [[nodiscard]] std::string describe() const;
};

}  // namespace wikicrawl
