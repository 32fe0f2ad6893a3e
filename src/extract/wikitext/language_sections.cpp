#include "extract/wikitext/language_sections.h"

#include "text/languages.h"
#include "wikitext/render/lines.h"

namespace wikicrawl {
namespace {

/// Editions write a name or a code, bare or in a template: English, {{langue|fr}}, Haus
/// ({{Sprache|Deutsch}}), {{-ru-}}.
bool names_other_language(std::string_view heading, const Edition& edition, const LanguageChoice& wanted) {
  bool names_one = false;
  for (std::string_view word : tokens(heading, "{}[]()|")) {
    if (word.size() > 2 && word.starts_with('-') && word.ends_with('-'))
      word = word.substr(1, word.size() - 2);
    const std::string code = edition.language_code_of(word);
    if (wanted.matches(code, word) || wanted.matches(edition.language_of_code(word), word)) return false;
    names_one |= !code.empty() || is_language_code(word);
  }
  return names_one;
}

}  // namespace

std::vector<std::string_view> sections_in_other_languages(std::string_view wikitext, const Edition& edition,
                                                          const LanguageChoice& wanted) {
  std::vector<std::string_view> sections;
  bool is_in_other = false;
  wikitext::for_each_line(wikitext, [&](std::string_view line) {
    const auto heading = wikitext::read_heading(line);
    if (heading && has(edition.languages.levels, heading->level)) {
      is_in_other = names_other_language(heading->text, edition, wanted);
      if (is_in_other) sections.push_back(line);
    }
    if (is_in_other) sections.back() = {sections.back().begin(), line.end()};
  });
  return sections;
}

}  // namespace wikicrawl
