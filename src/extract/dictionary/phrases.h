#pragma once

#include "base/strings.h"

namespace wikicrawl {

/// Returns whether `phrase` occurs in `text` with no letter on either side.
bool contains_words(std::string_view text, std::string_view phrase);

/// A list of an edition's words or phrases.
class Phrases {
 public:
  void add(std::string_view phrase);

  [[nodiscard]] bool empty() const { return texts_.empty(); }
  [[nodiscard]] auto begin() const { return texts_.begin(); }
  [[nodiscard]] auto end() const { return texts_.end(); }
  /// Returns them in folded case.
  [[nodiscard]] const Strings& folded() const { return folded_; }
  [[nodiscard]] bool has(std::string_view text) const { return wikicrawl::has(texts_, text); }

  // These compare without regard to letter case.
  /// Returns whether the text holds one of them as whole words.
  [[nodiscard]] bool any_in(std::string_view text) const;
  [[nodiscard]] bool any_in_folded(std::string_view folded_text) const;
  [[nodiscard]] bool any_starts(std::string_view text) const;

 private:
  Strings texts_;
  Strings folded_;
};

}  // namespace wikicrawl
