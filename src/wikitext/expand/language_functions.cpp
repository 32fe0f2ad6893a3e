#include <algorithm>

#include "text/unicode.h"
#include "wikitext/expand/functions.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

std::string format_number(const FunctionCall& call) {
  const std::string mode = call.argument(1);
  const Language& language = call.site().language;
  if (contains(*call.first, "\x7F")) return std::string(*call.first);
  return mode == "R" ? language.parse_formatted_number(*call.first)
                     : language.format_number(*call.first, !equals_ignoring_case(mode, "NOSEP"));
}

std::string plural(const FunctionCall& call) {
  const double number = parse_number(call.site().language.parse_formatted_number(*call.first)).value_or(0);
  std::vector<std::size_t> forms;
  for (std::size_t i = 1; i < call.size(); ++i) {
    const Part& part = call.rest[i - 1];
    const auto exact =
        part.is_named() ? parse_number(call.expander.expand_trimmed(part.name(), call.frame)) : std::nullopt;
    if (exact == number) return call.expander.expand_trimmed(part.value(), call.frame);
    if (!exact) forms.push_back(i);
  }
  call.expander.spend(100);
  return forms.empty() ? "" : call.argument(forms[call.site().language.plural_form(number, forms.size())]);
}

std::string message(const FunctionCall& call) {
  std::string text = find_message(call.expander, *call.first, call.site().language).value_or("");
  for (std::size_t i = std::min<std::size_t>(call.rest.size(), 9); i > 0; --i) {
    const std::string value = call.argument(i);
    call.expander.spend(value.size() * static_cast<std::size_t>(std::ranges::count(text, '$')) / 16);
    text = replace_all(text, "$" + std::to_string(i), value);
  }
  return call.expander.expand_text(text, call.frame);
}

std::string language_name(const FunctionCall& call) {
  const std::string code = call.first->empty() ? call.site().language.code() : ascii_lower(*call.first);
  std::string name = name_of_language(code, call.argument(1));
  return name.empty() ? call.argument(0) : name;
}

std::string_view code_or_own(const FunctionCall& call) {
  return call.first->empty() ? call.site().language.code() : *call.first;
}

/// Returns the message for a key such as "january", "jan", "january-gen", "may_long" or "sunday".
std::string_view calendar_message(std::string_view key, const Language& language) {
  const bool is_genitive = key.ends_with("-gen");
  const std::string_view name = key == "may_long" ? "may" : before(key, "-gen");
  for (const std::string_view list : {"months", "days", "months-short", "days-short"}) {
    for (std::size_t i = 0; !Language::of("en").item(list, i).empty(); ++i) {
      if (!equals_ignoring_case(Language::of("en").item(list, i), name)) continue;
      return language.item(is_genitive && list == "months" ? "months-genitive"
                           : key == "may"                  ? "months-short"
                                                           : list,
                           i);
    }
  }
  return {};
}

}  // namespace

FunctionTable language_functions() {
  using Call = const FunctionCall&;
  return {
      {"formatnum", format_number},
      {"plural", plural},
      {"gender", [](Call call) { return call.argument(call.size() > 3 ? 3 : 1); }},
      {"grammar",
       [](Call call) {
         return inflect(call.expander.state, call.site().language, call.argument(1), *call.first);
       }},
      {"bidi", [](Call call) { return call.argument(0); }},
      {"language", language_name},
      {"bcp47", [](Call call) { return bcp47_code(code_or_own(call)); }},
      {"dir",
       [](Call call) {
         return std::string(Language::of(ascii_lower(code_or_own(call))).fact("rtl").empty() ? "ltr" : "rtl");
       }},
      {"int", message},
  };
}

std::string inflect(PageState& state, const Language& language, std::string_view word,
                    std::string_view form) {
  for (const TableRow& row : vocabulary_rows("grammar")) {
    if (row[0] != language.code() || row[1] != form) continue;
    for (const std::string_view change : std::span(row).subspan(2)) {
      if (const std::string_view ending = before(change, "="); word.ends_with(ending))
        return std::string(word.substr(0, word.size() - ending.size())).append(after(change, "="));
    }
    return std::string(word);
  }
  state.note(RenderProblem::Kind::Unanswered, "{{GRAMMAR:}}");
  return std::string(word);
}

std::optional<std::string> find_message(Expander& expander, std::string_view key, const Language& language,
                                        bool uses_pages) {
  const SiteConfig& site = expander.state.site;
  const std::string subpage = &language == &site.language ? "" : "/" + language.code();
  const auto title =
      uses_pages ? site.parse_title(std::string("MediaWiki:").append(key).append(subpage)) : std::nullopt;
  if (const PageCache::Page* page = title ? expander.pages.read(*title, expander.state) : nullptr)
    return page->source.text;

  const std::string lower = ascii_lower(key);
  if (lower == "lang") return language.code();
  for (const std::string_view text : {language.fact("message-" + lower), calendar_message(lower, language)}) {
    if (!text.empty()) return std::string(text);
  }
  expander.state.note(RenderProblem::Kind::Unanswered, "the interface message " + lower);
  return std::nullopt;
}

}  // namespace wikicrawl::wikitext
