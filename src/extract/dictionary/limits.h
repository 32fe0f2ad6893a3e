#pragma once

#include "base/error.h"
#include "base/strings.h"

// Entries inherit labels and pronunciations, so without limits a small page could give a huge result. Each
// limit is several times what the largest real page needs.
namespace wikicrawl {

struct EntryLimit {
  std::size_t most;
  const char* what;

  /// Throws Error if `count` is over it.
  void check(std::size_t count) const {
    if (count > most) fail_limit(fmt::format("the page has over {} {}", with_commas(most), what));
  }

  void add_once(Strings& list, std::string_view value) const {
    wikicrawl::add_once(list, value);
    check(list.size());
  }
};

inline constexpr EntryLimit kEntriesOnAPage{5'000, "entries"};
inline constexpr EntryLimit kSensesOnAPage{20'000, "senses"};
inline constexpr EntryLimit kLabelsOfASense{100, "labels on one sense"};
inline constexpr EntryLimit kLemmasOfAnEntry{1'000, "words that one entry is a form of"};
inline constexpr EntryLimit kTranscriptionsOfAnEntry{1'000, "pronunciations of one entry"};
inline constexpr EntryLimit kTranslationsOfAnEntry{50'000, "translations of one entry"};
inline constexpr EntryLimit kSharedSectionBytes{
    64'000'000, "bytes of pronunciations, etymologies and related words, counted once for each entry"};

/// Notes an unknown text for `quality`, which needs only a sample.
inline void note_unknown(Strings& list, std::string_view text) {
  constexpr std::size_t kMostOnAPage = 20;
  constexpr std::size_t kLongest = 120;
  if (list.size() < kMostOnAPage && text.size() <= kLongest) add_once(list, text);
}

}  // namespace wikicrawl
