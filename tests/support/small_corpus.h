#pragma once

#include "support/files.h"
#include "wikicrawl/wikicrawl.h"

namespace wikicrawl::testing {

/// A store that holds an imported dictionary of a few words.
class SmallCorpus {
 public:
  SmallCorpus();

  /// Returns the list's words, with spaces between them.
  [[nodiscard]] std::string words(const WordOptions& options) const;
  /// Returns the content of an output.
  [[nodiscard]] std::string written(OutputKind kind, const std::string& file = "output") const;

  /// Returns the dump that it is made from.
  static std::string dump();

  TempFolder folder;
  std::string store = folder.path("store");
  ImportResult imported;
  Corpus corpus{store};
};

}  // namespace wikicrawl::testing
