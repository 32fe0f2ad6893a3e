#include "wikitext/magic_words.h"

#include "text/unicode.h"

namespace wikicrawl::wikitext {

void MagicWords::add(std::string_view id, std::string_view spelling, bool is_case_sensitive) {
  // Words such as "all" and "R" are arguments of one function, and would hide templates of that name.
  const bool is_argument = contains(id, "_") || id.ends_with("suffix");
  if (id.starts_with("img_")) {
    image_options_.emplace_back(spelling, id);
  } else if (!is_argument) {
    (is_case_sensitive ? exact_words_ : folded_words_)
        .emplace(is_case_sensitive ? std::string(spelling) : fold_case(spelling), id);
  }
}

std::string_view MagicWords::find(std::string_view spelling) const {
  constexpr std::size_t kLongest = 120;
  if (spelling.size() > kLongest || (exact_words_.empty() && folded_words_.empty())) return {};
  if (const auto found = exact_words_.find(spelling); found != exact_words_.end()) return found->second;
  const auto found = folded_words_.find(all_ascii(spelling) ? ascii_lower(spelling) : fold_case(spelling));
  return found == folded_words_.end() ? std::string_view() : found->second;
}

std::string_view MagicWords::find_image_option(std::string_view option) const {
  for (const auto& [pattern, id] : image_options_) {
    if (option == pattern) return id;
    const std::string_view head = before(pattern, "$1");
    const std::string_view tail = after(pattern, "$1");
    if (head.size() == pattern.size() || option.size() < head.size() + tail.size() ||
        !option.starts_with(head) || !option.ends_with(tail))
      continue;
    // A caption may well start with "page" or end in "px".
    const std::string_view value =
        trim(option.substr(head.size(), option.size() - head.size() - tail.size()));
    if (head.ends_with('=') || ByteSet("0123456789.xp ").span(value) == value.size()) return id;
  }
  return {};
}

}  // namespace wikicrawl::wikitext
