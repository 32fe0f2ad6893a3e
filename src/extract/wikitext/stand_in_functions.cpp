#include "extract/wikitext/stand_in_functions.h"

#include "extract/wikitext/language_names.h"
#include "wikitext/expand/functions.h"

namespace wikicrawl {
namespace {

/// Links to the text if it is a title. An argument may also have markup of its own.
std::string link_if_title(std::string_view target) {
  static constexpr ByteSet kNotInTitle("<>[]|{}\n\x7F");
  constexpr std::size_t kLongestTitle = 255;
  // "word#section" shows only the word.
  const std::string_view label =
      target.starts_with('#') || contains(target, "&#") || contains(target, "[") || contains(target, "<")
          ? target
          : before(target, "#");
  const bool is_title = std::ranges::any_of(label, [](char c) { return is_alnum(c) || !is_ascii(c); }) &&
                        label.size() <= kLongestTitle && kNotInTitle.span(label, false) == label.size() &&
                        !contains(label, "''") && !label.starts_with(':');
  return is_title ? std::string("[[:").append(label).append("]]") : std::string(label);
}

}  // namespace

std::optional<std::string> StandInFunctions::call(std::string_view name,
                                                  const wikitext::FunctionCall& function) const {
  const std::string_view first = function.first.value_or("");
  if (name == "#link") return link_if_title(first);
  if (name == "#labels") return call_.listed();
  if (name == "#measure") return call_.measure();
  if (name == "#ends-with") return first.ends_with(function.argument(1)) ? "yes" : "";
  if (edition_ == nullptr) return std::nullopt;
  if (name == "#each") return each(function);
  if (name == "#grammar-tags") return grammar_tags(function);
  if (name == "#language-name") return name_of_language(first, *edition_);
  if (name == "#marked-language") return marked_language(first, *edition_);
  return std::nullopt;
}

std::string StandInFunctions::each(const wikitext::FunctionCall& function) const {
  // A frame of its own, as a lookup in the call's frame would make a long list quadratic.
  wikitext::Frame frame{.title = function.frame.title,
                        .caller = function.frame.caller,
                        .arguments = {{.name = "key"}, {.name = "value"}},
                        .functions = this};
  for (const std::string_view name : {"1", "lang"}) {
    if (const auto* argument = function.frame.find(name)) frame.arguments.push_back(*argument);
  }
  std::string text;
  bool is_first = true;
  const auto add = [&](std::string_view key, std::string_view value) {
    if (value.empty()) return;
    frame.arguments[0].value = key;
    frame.arguments[1].value = value;
    if (!std::exchange(is_first, false) && function.rest.size() > 1)
      function.expander.expand(function.rest[1].all(), frame, text);
    function.expander.expand(function.rest[0].all(), frame, text);
  };
  if (const auto from = static_cast<std::size_t>(function.integer(0)); from > 0) {
    for (std::size_t i = from; i <= call_.positional.size(); ++i) add("", call_.positional[i - 1]);
    return text;
  }
  for (const auto& [key, value] : call_.named) {
    if (function.first == "named" || edition_->grammar().read(key).is_all_grammar()) add(key, value);
  }
  return text;
}

std::string StandInFunctions::grammar_tags(const wikitext::FunctionCall& function) const {
  static const Strings persons{"first-person", "second-person", "third-person"};
  std::string text;
  for (auto i = static_cast<std::size_t>(function.integer(0)); i <= call_.positional.size(); ++i) {
    Strings words;
    for (const std::string_view code : tokens(call_.positional.at(i - 1), "/")) {
      const bool is_person = ByteSet("123").span(code) == code.size();
      for (const char digit : is_person ? code : "")
        words.push_back(persons.at(static_cast<std::size_t>(digit - '1')));
      if (is_person) continue;
      const GrammarReading reading = edition_->grammar().read(code);
      words.push_back(reading.is_all_grammar() && reading.tags.any() ? join(names_of(reading.tags), " ")
                                                                     : std::string(code));
    }
    text += words == Strings{";"} ? function.argument(1) : join(words, "/") + " ";
  }
  return text;
}

}  // namespace wikicrawl
