#include "html/entities.h"
#include "wikitext/expand/expression.h"
#include "wikitext/expand/functions.h"

namespace wikicrawl::wikitext {
namespace {

std::string decoded(std::string_view text) {
  return contains(text, "&") ? std::string(trim(html::decode_text(text))) : std::string(text);
}

/// Compares two texts, as numbers if both are numbers.
bool are_equal(std::string_view left, std::string_view right) {
  if (left == right) return true;
  const auto number = [](std::string_view text) {
    return parse_number(text.substr(text.starts_with('+') ? 1 : 0));
  };
  const auto left_number = number(left);
  return left_number && left_number == number(right);
}

bool has_error(std::string_view text) {
  for (text = after(text, "<"); !text.empty(); text = after(text, "<")) {
    const std::string_view tag = text.substr(0, text.find_first_of("<>"));
    const std::string_view name = before(tag, " ");
    if ((name == "strong" || name == "span" || name == "p" || name == "div") &&
        has(tokens(before(after(tag, " class=\""), "\""), " "), "error"))
      return true;
  }
  return false;
}

std::string switch_on(const FunctionCall& call) {
  const std::string wanted = decoded(*call.first);
  const auto is_default = [&](std::string_view key) {
    return key.starts_with('#') && call.site().magic_word(key) == "default";
  };
  const Part* fallback = nullptr;
  bool has_matched = false;  // By a case without a value, which falls through to the next that has one.
  bool follows_default = false;
  for (const Part& part : call.rest) {
    if (part.is_named() && has_matched) return call.expander.expand_trimmed(part.value(), call.frame);
    std::string key = call.expander.expand_trimmed(part.is_named() ? part.name() : part.all(), call.frame);
    if (!part.is_named() && &part == &call.rest.back()) return key;
    has_matched |= are_equal(decoded(key), wanted);
    follows_default |= is_default(key);
    if (!part.is_named()) continue;
    if (has_matched) return call.expander.expand_trimmed(part.value(), call.frame);
    if (std::exchange(follows_default, false)) fallback = &part;
  }
  return fallback != nullptr ? call.expander.expand_trimmed(fallback->value(), call.frame) : "";
}

std::string if_error(const FunctionCall& call) {
  if (has_error(*call.first)) return call.argument(1);
  return call.argument(call.size() > 2 ? 2 : 0);
}

std::string if_exists(const FunctionCall& call) {
  constexpr std::uint64_t kWorkOfALookup = 100;
  call.expander.spend(kWorkOfALookup);
  auto title = call.site().parse_title(*call.first);
  if (title && title->namespace_id == kMediaNamespace) title->namespace_id = kFileNamespace;
  return call.argument(title && call.expander.pages.exists(*title, call.expander.state) ? 1 : 2);
}

std::string if_expression(const FunctionCall& call) {
  const std::optional<std::string> result = evaluate(*call.first);
  if (!result) return std::string(kErrorMark);
  return call.argument(result->empty() || parse_number(*result) == 0.0 ? 2 : 1);
}

}  // namespace

FunctionTable condition_functions() {
  return {
      {"if", [](const FunctionCall& call) { return call.argument(call.first->empty() ? 2 : 1); }},
      {"ifeq",
       [](const FunctionCall& call) {
         return call.argument(are_equal(decoded(*call.first), decoded(call.argument(1))) ? 2 : 3);
       }},
      {"iferror", if_error},
      {"ifexist", if_exists},
      {"ifexpr", if_expression},
      {"switch", switch_on},
      {"expr",
       [](const FunctionCall& call) { return evaluate(*call.first).value_or(std::string(kErrorMark)); }},
  };
}

}  // namespace wikicrawl::wikitext
