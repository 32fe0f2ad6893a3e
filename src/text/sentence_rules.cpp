#include "text/sentence_rules.h"

#include <unicode/resbund.h>
#include <unicode/udata.h>
#include <unicode/ures.h>

#include "base/tables.h"
#include "text/icu.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// Returns CLDR's abbreviations. ICU's own filter for them also takes the end of "NASA." for the initial
/// "A.".
StringSet cldr_abbreviations(std::string_view language) {
  StringSet abbreviations;
  UErrorCode status = U_ZERO_ERROR;
  const icu::ResourceBundle bundle(U_ICUDATA_ALIAS "-brkitr", locale_for(language), status);
  if (status != U_USING_DEFAULT_WARNING) {  // Those would be of the machine's own language.
    const icu::ResourceBundle list = bundle.get("exceptions", status).get("SentenceBreak", status);
    for (int32_t i = 0; !failed(status) && i < list.getSize(); ++i)
      abbreviations.insert(to_utf8(list.getStringEx(i, status)));
  }
  return abbreviations;
}

void add_in_both_cases(StringSet& words, std::string_view word) {
  words.emplace(word);
  // "V." may be a number that ends a sentence.
  if (count_characters(word) > 2) words.insert(capitalised(word));
}

}  // namespace

SentenceRules::SentenceRules(std::string_view language, const Strings& own_abbreviations)
    : seldom(cldr_abbreviations(language)) {
  static const std::vector<TableRow> rows = read_table("sentence_rules.tsv");
  for (const TableRow& row : rows) {
    const auto is_wanted = [&](std::string_view code) {
      return code == "*" || language_matches(language, code);
    };
    if (std::ranges::none_of(split(row[1], ','), is_wanted)) continue;
    const std::string_view rule = row[0];
    has_ordinal_dots |= rule == "ordinal-dot";
    ends_at_spaces |= rule == "space-ends";
    for (const std::string_view value : std::span(row).subspan(2)) {
      if (rule == "never") add_in_both_cases(never, value);
      if (rule == "seldom") add_in_both_cases(seldom, value);
      if (rule == "numbered") add_in_both_cases(numbered, value);
      if (rule == "starter") starters.emplace(value);
      if (rule == "after-quotation") after_quotation.emplace_back(value);
      if (rule == "terminator") terminators.emplace_back(value);
      if (rule == "joins-after") joins_after.emplace_back(value);
      if (rule == "joins-before") joins_before.emplace_back(value);
    }
  }
  for (const std::string& abbreviation : own_abbreviations) {
    for (const std::string_view part : tokens(abbreviation, " "))
      add_in_both_cases(never, std::string(part) + (part.ends_with('.') ? "" : "."));
  }
}

}  // namespace wikicrawl
