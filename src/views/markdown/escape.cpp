#include "views/markdown/escape.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "url/percent.h"

namespace wikicrawl::markdown {
namespace {

/// Longer than any run of backticks in the code.
std::string fence_for(std::string_view code, std::size_t least) {
  std::size_t run = 0;
  for (const char c : code) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string fence(least, '`');
  return fence;
}

}  // namespace

std::string escape(std::string_view text) {
  static constexpr ByteSet kMarkup("\\`*_[]<$~");
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool may_be_entity = text[i] == '&' && (i + 1 == text.size() || text[i + 1] != ' ');
    if (kMarkup(text[i]) || may_be_entity) escaped += '\\';
    escaped += text[i];
  }
  return escaped;
}

std::string escape_line_start(std::string line) {
  const std::size_t digits = ByteSet("0123456789").span(line);
  const std::string_view rest = std::string_view(line).substr(digits);
  const bool is_numbered =
      digits > 0 && ByteSet(".)").span(rest) == 1 && (rest.size() == 1 || rest[1] == ' ');
  if (is_numbered || ByteSet("#>-+=|:").span(line) > 0) line.insert(digits, "\\");
  return line;
}

std::string escape_url(std::string_view url) {
  const std::string escaped = percent_encode(url, "()<>\\|`\"");
  return contains(escaped, ";") ? replace_all(escaped, "&", "\\&") : escaped;
}

std::string code_span(std::string_view code) {
  if (code.empty()) return "";
  return fmt::format("{0}{1}{2}{1}{0}", fence_for(code, 1), contains(code, "`") ? " " : "", code);
}

std::string code_block(std::string_view code, std::string_view language) {
  return fmt::format("{0}{1}\n{2}\n{0}", fence_for(code, 3), language, code);
}

std::string formula(std::string_view tex, bool is_displayed) {
  // TeX ignores these spaces. They keep a reader without formulas from finding a tag or a link.
  std::string safe;
  for (const char c : tex) {
    if (c == '$' && !safe.ends_with('\\')) safe += '\\';
    if ((safe.ends_with('<') && c != ' ') || (safe.ends_with(']') && c == '(')) safe += ' ';
    safe += c == '`' ? '\'' : c;
  }
  return safe.empty() ? "" : fmt::format("{0}{1}{0}", is_displayed ? "$$" : "$", safe);
}

}  // namespace wikicrawl::markdown
