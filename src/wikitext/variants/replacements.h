#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl::wikitext {

/// Replaces texts by others, the longest first.
class Replacements {
 public:
  void add(std::string_view from, std::string_view to);
  void remove(std::string_view from);

  /// Returns what lies between the replaced parts goes through `convert_rest`.
  [[nodiscard]] std::string apply(std::string_view text,
                                  const std::function<std::string(std::string_view)>& convert_rest) const;

 private:
  StringMap<std::string> texts_;
  std::unordered_map<char32_t, std::size_t> longest_;  ///< In bytes, by the first character.
};

}  // namespace wikicrawl::wikitext
