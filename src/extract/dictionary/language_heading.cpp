#include "extract/dictionary/language_heading.h"

#include "text/languages.h"

namespace wikicrawl {

std::string language_in_tag(std::string_view tag) {
  std::string normal = normalise_language_tag(tag);
  if (!contains(normal, "-")) return normal;
  Strings kept;
  for (const std::string_view part : tokens(normal, "-")) {
    if (kept.empty() || part.size() != 4) kept.emplace_back(part);
  }
  return join(kept, "-");
}

SectionLanguage read_language_heading(const Section& section, std::string_view page_title,
                                      const Edition& edition) {
  const std::string& title = section.title;
  const std::string lead = std::string(page_title) + " (";
  const std::size_t open = title.starts_with(lead) ? lead.size() - 2 : title.rfind(" (");
  const bool has_brackets = open != std::string::npos && title.ends_with(')');
  const std::string bracketed = has_brackets ? title.substr(open + 2, title.size() - open - 3) : "";
  SectionLanguage language{title};
  if (edition.languages.in_brackets) language = {bracketed, "", has_brackets};

  if (const html::Node* mark = edition.languages.mark.find_in(*section.heading)) {
    language.code = edition.language_of_code(mark->id());
    language.is_certain = true;
  }
  if (language.code.empty()) language.code = edition.language_code_of(language.name);
  if (!language.code.empty() || !has_brackets || !edition.languages.name_or_code_in_brackets) return language;
  if (std::string code = edition.language_code_of(bracketed); !code.empty())
    return {bracketed, std::move(code)};
  const bool is_code = normalise_language_tag(bracketed) == bracketed && before(bracketed, "-").size() <= 3;
  return {title.substr(0, open), is_code ? bracketed : edition.language_code_of(title.substr(0, open))};
}

}  // namespace wikicrawl
