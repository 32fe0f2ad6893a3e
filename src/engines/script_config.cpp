#include "engines/script_config.h"

#include "text/icu.h"

namespace wikicrawl {
namespace {

bool starts_with_quote(std::string_view text) { return text.starts_with('"') || text.starts_with('\''); }

/// Reads the string literal at the start of `rest`, and removes it.
std::string take_string(std::string_view& rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
  const std::string_view literal = rest.substr(1, end - 1);
  rest.remove_prefix(std::min(end + 1, rest.size()));
  return contains(literal, "\\") ? to_utf8(to_icu(literal).unescape()) : std::string(literal);
}

}  // namespace

std::string_view ScriptConfig::value(std::string_view name) const {
  for (std::string_view rest = after(script_, name); !rest.empty(); rest = after(rest, name)) {
    const std::string_view tail = trim(rest.substr(starts_with_quote(rest) ? 1 : 0));
    if (tail.starts_with(':') || tail.starts_with('=')) return trim(tail.substr(1));
  }
  return {};
}

std::string ScriptConfig::string(std::string_view name) const {
  std::string_view rest = value(name);
  return starts_with_quote(rest) ? take_string(rest) : "";
}

std::optional<std::int64_t> ScriptConfig::number(std::string_view name) const {
  std::string_view rest = value(name);
  if (starts_with_quote(rest)) rest.remove_prefix(1);
  return parse_integer(rest.substr(0, rest.find_first_not_of("-0123456789")));
}

bool ScriptConfig::flag(std::string_view name) const {
  const std::string_view rest = value(name);
  return rest.starts_with("true") || rest.starts_with("!0");
}

std::optional<Strings> ScriptConfig::strings(std::string_view name) const {
  std::string_view rest = value(name);
  if (!rest.starts_with('[')) return std::nullopt;
  Strings items;
  while ((rest.starts_with('[') || rest.starts_with(',')) && starts_with_quote(rest = trim(rest.substr(1)))) {
    items.push_back(take_string(rest));
    rest = trim(rest);
  }
  return items;
}

}  // namespace wikicrawl
