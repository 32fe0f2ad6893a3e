#include "extract/dictionary/spelling.h"

#include "base/strings.h"
#include "extract/line_text.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {

using html::Node;

bool has_same_letters(std::string_view left, std::string_view right) {
  return left == right || without_marks(left) == without_marks(right);
}

std::string spelling_in(const Node& scope, std::string_view shown, const Entry& entry) {
  if (all_ascii(shown)) return std::string(shown);
  for (const Node* node = &scope; node < scope.end(); ++node) {
    if (node->has_class("selflink") || node->has_class("mw-selflink-fragment")) {
      if (has_same_letters(shown, entry.word) && read_line(*node) == shown) return entry.word;
    } else if (node->is(html::Tag::A)) {
      const std::string title = node->attribute("title");
      // A red link's title ends with "(page does not exist)".
      const std::string_view target =
          std::string_view(title).substr(0, node->has_class("new") ? title.rfind(" (") : title.size());
      if (has_same_letters(target, shown)) return to_nfc(target);
    }
  }
  return without_stress_marks(shown, entry.lang_code);
}

std::string spelling_of(const Node& element, const Entry& entry) {
  return spelling_in(element, read_line(element), entry);
}

}  // namespace wikicrawl
