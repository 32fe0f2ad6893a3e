#include "extract/dictionary/spelling.h"

#include "extract/line_text.h"
#include "text/title_marks.h"
#include "text/unicode.h"

namespace wikicrawl {

using html::Node;

bool has_same_letters(std::string_view left, std::string_view right) {
  return left == right || without_marks(left) == without_marks(right);
}

bool is_in_other_script(std::string_view word) {
  bool has_letter = false;
  for (std::size_t offset = 0; offset < word.size();) {
    const char32_t c = next_code_point(word, offset);
    if (!is_letter(c)) continue;
    if (c < 0x2B0 || (c >= 0x1E00 && c < 0x1F00)) return false;
    has_letter |= c >= 0x370;
  }
  return has_letter;
}

std::string linked_title(const Node& link) {
  std::string title = link.attribute("title");
  // A red link's title ends with "(page does not exist)".
  if (link.has_class("new")) title.resize(std::min(title.size(), title.rfind(" (")));
  return title;
}

std::string spelling_by_title(std::string_view shown, std::string_view title, const Entry& entry) {
  if (all_ascii(shown)) return std::string(shown);
  if (has_same_letters(title, shown)) return as_title(title, entry.lang_code);
  for (const std::string_view word : tokens(title, " ")) {
    if (has_same_letters(word, shown)) return as_title(word, entry.lang_code);
  }
  return as_title(shown, entry.lang_code);
}

std::string spelling_in(const Node& scope, std::string_view shown, const Entry& entry) {
  if (all_ascii(shown)) return std::string(shown);
  for (const Node* node = &scope; node < scope.end(); ++node) {
    const bool is_own = node->has_class("selflink") || node->has_class("mw-selflink-fragment");
    if ((is_own || node->is(html::Tag::A)) && read_line(*node) == shown)
      return spelling_by_title(shown, is_own ? entry.word : linked_title(*node), entry);
  }
  return as_title(shown, entry.lang_code);
}

std::string spelling_of(const Node& element, const Entry& entry) {
  return spelling_in(element, read_line(element), entry);
}

}  // namespace wikicrawl
