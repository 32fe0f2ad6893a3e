#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"

namespace wikicrawl::wikitext {

/// Finds magic words by their spellings. Both lookups give an id, such as "pagename" or "img_thumbnail", or
/// an empty string.
class MagicWords {
 public:
  /// Adds a spelling of a magic word. The first word with a spelling keeps it. `id` must outlive this.
  void add(std::string_view id, std::string_view spelling, bool is_case_sensitive);

  [[nodiscard]] std::string_view find(std::string_view spelling) const;
  [[nodiscard]] std::string_view find_image_option(std::string_view option) const;

 private:
  StringMap<std::string_view> exact_words_;
  StringMap<std::string_view> folded_words_;
  /// A pattern, which may have $1, and its id.
  std::vector<std::pair<std::string, std::string_view>> image_options_;
};

}  // namespace wikicrawl::wikitext
