#include "wikitext/expand/gaps.h"

#include "base/strings.h"

namespace wikicrawl::wikitext {
namespace {

/// Returns whether a word stands on the last line, outside calls, tags and round brackets.
bool ends_in_prose(std::string_view source) {
  constexpr std::size_t kLongestLead = 1000;
  const std::string_view tail = source.substr(source.size() - std::min(source.size(), kLongestLead));
  if (tail.size() == kLongestLead && !contains(tail, "\n")) return true;
  int depth = 0;
  int letters_in_a_row = 0;
  bool has_word = false;
  for (const char c : tail.substr(tail.rfind('\n') + 1)) {
    if (ByteSet("{<(")(c)) ++depth;
    if (ByteSet("}>)")(c) && --depth < 0)
      std::tie(depth, has_word) = std::pair(0, false);  // Opened on an earlier line.
    letters_in_a_row = depth == 0 && (is_alpha(c) || !is_ascii(c)) ? letters_in_a_row + 1 : 0;
    has_word |= letters_in_a_row > 1;
  }
  return has_word;
}

}  // namespace

void mark_gaps(std::string_view source_before, std::size_t start, std::string& out) {
  static const std::string mark = "<span class=\"" + std::string(kGapClass) + "\"></span>";
  const std::size_t first = ends_in_prose(source_before)
                                ? out.find('\n', start)
                                : std::string_view(out).substr(0, start).rfind('\n') + 1;
  if (first == std::string::npos) return;
  Strings lines;
  for (const std::string_view line : split(std::string_view(out).substr(first), '\n')) {
    const std::size_t markers = ByteSet("#*:;").span(line);
    const std::string_view item = trim(line.substr(markers));
    lines.emplace_back(line);
    if (markers > 0 && !item.starts_with("{|") && !item.starts_with(mark)) lines.back().insert(markers, mark);
  }
  out.replace(first, std::string::npos, join(lines, "\n"));
}

bool is_tracking_page(const Title& title) { return contains(ascii_lower(title.text), "tracking/"); }

}  // namespace wikicrawl::wikitext
