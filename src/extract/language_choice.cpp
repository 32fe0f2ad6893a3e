#include "extract/language_choice.h"

#include "base/error.h"
#include "base/tables.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {

LanguageChoice::LanguageChoice(std::string_view typed)
    : typed_(to_nfc(trim(typed))),
      folded_(fold_case(typed_)),
      code_(typed_.empty() ? "" : identify_language(typed_)),
      known_(!code_.empty()) {
  // Dictionaries have codes for thousands of languages that ICU lacks.
  if (const std::string tag = normalise_language_tag(typed_); !known_ && before(tag, "-").size() <= 3)
    code_ = tag;
}

bool LanguageChoice::matches_tag(std::string_view tag) const {
  return is_any() || (!code_.empty() && language_matches(tag, code_));
}

bool LanguageChoice::matches(std::string_view code, std::string_view name) const {
  return is_any() || (!code_.empty() && code == code_) ||
         (all_ascii(name) ? equals_ignoring_case(name, folded_) : fold_case(name) == folded_);
}

bool LanguageChoice::includes(std::string_view code, std::string_view name) const {
  static const std::vector<TableRow> groups = read_table("macrolanguages.tsv");
  return matches(code, name) ||
         std::ranges::any_of(groups, [&](const TableRow& row) { return row[0] == code_ && has(row, code); });
}

bool LanguageChoice::matches_page(std::string_view page_language, const std::vector<Entry>& entries) const {
  if (entries.empty()) return matches_tag(page_language);
  return std::ranges::any_of(entries, [this](const Entry& entry) { return matches(entry); });
}

void LanguageChoice::reject(std::string_view option, const Strings& more_names) const {
  Strings names = language_names();
  names.insert(names.end(), more_names.begin(), more_names.end());
  const Strings nearest = near_matches(typed_, names, 5);
  fail_option(option, fmt::format("'{}' is not a known language", typed_),
              nearest.empty() ? "Give a code or a name, such as en or English."
                              : "Did you mean " + join(nearest, ", ") + "?");
}

}  // namespace wikicrawl
