#include "engines/edit_time.h"

#include <unicode/dtfmtsym.h>

#include "base/clock.h"
#include "engines/script_config.h"
#include "text/by_language.h"
#include "text/icu.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// The names of the months in one language.
struct Months {
  explicit Months(std::string_view language) {
    using Symbols = icu::DateFormatSymbols;
    UErrorCode status = U_ZERO_ERROR;
    const Symbols symbols(locale_for(language), "gregorian", status);
    if (failed(status)) return;
    for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
      int32_t count = 0;
      const icu::UnicodeString* names = symbols.getMonths(count, context, Symbols::WIDE);
      int number = 0;
      for (const icu::UnicodeString& name : std::span(names, static_cast<std::size_t>(count)))
        numbers.emplace(fold_case(to_utf8(name)), ++number);
    }
  }

  StringMap<int> numbers;
};

}  // namespace

std::optional<std::int64_t> declared_edit_time(const PageMetadata& metadata) {
  for (const char* name : {"dc:modified", "article:modified_time", "dcterms.modified"}) {
    if (const auto time = parse_iso_time(metadata.meta(name))) return time;
  }
  for (const std::string_view script : metadata.scripts) {
    if (!trim(script).starts_with('{')) continue;  // JSON-LD.
    if (const auto time = parse_iso_time(ScriptConfig(script).string("\"dateModified"))) return time;
  }
  return std::nullopt;
}

std::optional<std::int64_t> written_edit_time(std::string_view line, const std::string& language) {
  thread_local ByLanguage<Months> months;
  const StringMap<int>& numbers = months.get(language).numbers;
  std::string_view time;
  std::string_view year;
  std::string_view day;
  int month = 0;
  for (const std::string_view word : tokens(line, " ,.")) {
    const std::size_t digits = ByteSet("0123456789").span(word);
    if (word.size() == 5 && digits == 2 && word[2] == ':') time = word;
    if (word.size() == digits && digits == 4 && word.starts_with("20")) year = word;
    if (word.size() == digits && digits <= 2) day = word;
    if (const auto found = numbers.find(fold_case(word)); found != numbers.end()) month = found->second;
  }
  if (time.empty() || year.empty() || day.empty() || month == 0) return std::nullopt;
  return parse_iso_time(fmt::format("{}-{:02}-{:0>2}T{}:00Z", year, month, day, time));
}

}  // namespace wikicrawl
