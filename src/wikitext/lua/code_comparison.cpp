#include "wikitext/lua/code_comparison.h"

#include <algorithm>

#include "base/strings.h"

namespace wikicrawl::wikitext {
namespace {

/// Returns the length of the long bracket that the text starts with, as in [==[text]==], or 0 if it starts
/// with none. One that is not closed has the length npos.
std::size_t long_bracket_size(std::string_view text) {
  const std::size_t opened = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || opened == std::string_view::npos || text[opened] != '[') return 0;
  const std::size_t closing = text.find("]" + std::string(opened - 1, '=') + "]", opened);
  // Lua 5.1 refuses a [[ within another.
  if (closing == std::string_view::npos || (opened == 1 && text.find("[[", 2) < closing))
    return std::string_view::npos;
  return closing + opened + 1;
}

std::size_t quoted_size(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && text[size] != text[0]) size += text[size] == '\\' ? 2 : 1;
  return size + 1;
}

/// Returns the length of the space or comment that the text starts with, or 0.
std::size_t gap_size(std::string_view text) {
  if (!text.starts_with("--")) return ByteSet(" \t\n\r\f\v")(text[0]) ? 1 : 0;
  const std::size_t block = long_bracket_size(text.substr(2));
  if (block == std::string_view::npos) return 0;
  return block != 0 ? block + 2 : std::min(text.find_first_of("\r\n"), text.size());
}

/// A module's source, with each run of spaces and comments as one space.
struct Code {
  explicit Code(std::string_view source) {
    while (!source.empty()) {
      const std::size_t gap = gap_size(source);
      gap != 0 ? skip(source, gap) : take(source);
    }
  }

  void skip(std::string_view& source, std::size_t size) {
    is_after_gap = true;
    std::ranges::copy_if(source.substr(0, size), std::back_inserter(line_breaks),
                         [](char c) { return c == '\n' || c == '\r'; });
    source.remove_prefix(size);
  }

  void take(std::string_view& source) {
    // Lua refuses a call whose parenthesis begins a line.
    if (is_after_gap && !text.empty()) text += source[0] == '(' && !line_breaks.empty() ? '\n' : ' ';
    if (!line_breaks.empty()) lines.emplace_back(text.size(), std::move(line_breaks));
    line_breaks.clear();
    is_after_gap = false;
    const std::size_t size = source.starts_with("--") ? source.size()  // A faulty comment.
                             : source[0] == '"' || source[0] == '\''
                                 ? quoted_size(source)
                                 : std::max<std::size_t>(long_bracket_size(source), 1);
    text += source.substr(0, size);
    source.remove_prefix(std::min(size, source.size()));
  }

  std::string text;
  std::vector<std::pair<std::size_t, std::string>> lines;  ///< The line breaks, by their offsets in the text.
  // Since the last code.
  std::string line_breaks;
  bool is_after_gap = false;
};

}  // namespace

CodeChange compare_code(std::string_view old_source, std::string_view new_source) {
  const Code old_code(old_source);
  const Code new_code(new_source);
  if (old_code.text != new_code.text) return CodeChange::Edited;
  // The last lines count too, as an error can be at the end of the file.
  return old_code.lines == new_code.lines && old_code.line_breaks == new_code.line_breaks ? CodeChange::None
                                                                                          : CodeChange::Moved;
}

}  // namespace wikicrawl::wikitext
