#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wikicrawl::wikitext {

struct Heading {
  std::size_t level = 0;
  std::string_view text;
};

/// Nothing unless the line is one, as in "== Text ==".
std::optional<Heading> read_heading(std::string_view line);

std::string render_headings_and_rules(std::string_view text);

/// Also visits the empty line after a final line break.
template <typename Visit>
void for_each_line(std::string_view text, const Visit& visit) {
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    visit(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  visit(text);
}

}  // namespace wikicrawl::wikitext
