#pragma once

#include <span>

#include "base/files.h"
#include "words/running_text.h"

namespace wikicrawl {

/// Knows which capitalised words a corpus writes in lower case when they do not start a sentence.
class TrueCase {
 public:
  /// Reads all text.
  TrueCase(RunningText& text, const LanguageChoice& language);

  /// Returns the token's word, in lower case if only its place gave it a capital. `buffer` may hold the
  /// result.
  [[nodiscard]] std::string_view spelling_of(const Token& token, std::string& buffer) const;

 private:
  TempFile file_;
  std::span<const std::uint64_t> lower_case_words_;  ///< Sorted hashes, in the file.
};

}  // namespace wikicrawl
