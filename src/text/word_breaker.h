#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.h"

namespace wikicrawl {

/// A fixed-size cache of the words that ICU found in recent chunks (the text between two spaces).
class KnownChunks {
 private:
  friend class WordBreaker;

  struct Slot {
    Hash128 chunk;
    std::string words;  ///< Each followed by a space.
  };

  std::vector<Slot> slots_{1 << 17};
};

/// Finds the words of a text by ICU's rules and dictionaries, tailored by data/word_rules.tsv. Hyphenated
/// words stay whole. Numbers, addresses, dotted abbreviations and IPA are skipped. For one thread at a time.
class WordBreaker {
 public:
  /// Gets each word in NFC. The view is valid during the call.
  using Emit = std::function<void(std::string_view word)>;

  /// Makes a breaker for one language. The cache `known` makes it much faster without changing the result.
  /// Several breakers may share one.
  explicit WordBreaker(std::string_view language, KnownChunks* known = nullptr);
  WordBreaker(WordBreaker&& other) noexcept;
  ~WordBreaker();

  /// Emits the words of a text. No word spans a space or a line end, so a text may be cut there.
  void split(std::string_view text, const Emit& emit);

 private:
  class Rules;
  void split_quickly(std::string_view chunk, const Emit& emit);

  std::unique_ptr<Rules> rules_;
  KnownChunks* known_;
  std::uint64_t language_hash_;
};

/// Removes the accents that Cyrillic dictionaries add to show stress.
std::string without_stress_marks(std::string_view word, std::string_view language);

/// Returns whether short words lose their vowel before an apostrophe in this language, as in "l'eau".
bool has_elisions(std::string_view language);

/// Replaces ’ with ', giving the spelling by which words are counted and matched.
std::string straighten_apostrophes(std::string_view word);

}  // namespace wikicrawl
