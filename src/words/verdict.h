#pragma once

#include <cstdint>
#include <string>

namespace wikicrawl {

/// Why one word is in a list, or is not.
struct Verdict {
  std::string word;
  bool is_listed = false;
  std::string origin{};  ///< Where it is found, such as "it is a form of "dog" (English noun)"; else empty.
  std::string removed_by{};  ///< A flag, or the rule of a format; else empty.
  std::string needs{};       ///< The flag that would add it; else empty.
  std::string listed_as{};
  std::string other_spelling{};  ///< Of a word that differs from it only in letter case.
  bool may_lack_labels = false;  ///< That is why it was removed.
  std::uint64_t count = 0;
  std::uint64_t pages = 0;

  /// One or two sentences.
  [[nodiscard]] std::string describe() const;
};

}  // namespace wikicrawl
