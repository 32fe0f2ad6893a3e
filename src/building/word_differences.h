#pragma once

#include <map>

#include "building/build_folder.h"
#include "store/store.h"
#include "words/word_list.h"

namespace wikicrawl {

/// The words that an earlier build's filter removed, and that the new list has.
struct UnfilteredWords {
  std::uint64_t removed_before = 0;  ///< All that the filter removed then.
  std::uint64_t listed = 0;
  std::uint64_t unedited = 0;  ///< Those of them whose page has the same revision.
  Strings examples;
};

/// A word list in the draft of a build.
class DraftList {
 public:
  struct Differences {
    std::uint64_t added = 0;
    std::uint64_t removed = 0;
  };

  /// Notes its words and those that its filters removed, each with its page and revision.
  DraftList(const Snapshot& snapshot, const WordList& list, Build draft, std::string file);

  /// Returns how many words each filter has removed, by the filter's flag.
  [[nodiscard]] const std::map<std::string, std::uint64_t>& removed_by() const { return removed_by_; }
  /// Writes FILE.added.txt, FILE.removed.txt and FILE.changes.jsonl. Adds each page's changed words to
  /// `by_page`.
  Differences write_differences(const std::optional<Build>& latest,
                                std::map<std::string, std::uint64_t>& by_page) const;
  /// Returns the words that each filter removed in the earlier build and lets through now, by the filter's
  /// flag.
  [[nodiscard]] std::map<std::string, UnfilteredWords> unfiltered_since(const Build& earlier) const;

 private:
  const Snapshot& snapshot_;
  const Build draft_;
  const std::string file_;
  std::map<std::string, std::uint64_t> removed_by_;
};

}  // namespace wikicrawl
