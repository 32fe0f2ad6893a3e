#include "text/scripts.h"

#include <unicode/uchar.h>
#include <unicode/ulocdata.h>
#include <unicode/uscript.h>

#include "text/icu.h"
#include "text/unicode.h"

namespace wikicrawl {

Scripts::Scripts(const Strings& names, std::string_view option) {
  for (const std::string& name : names) {
    const int code = u_getPropertyValueEnum(UCHAR_SCRIPT, name.c_str());
    if (code == UCHAR_INVALID_CODE) {
      Strings known;
      for (int other = 0; other <= u_getIntPropertyMaxValue(UCHAR_SCRIPT); ++other) {
        if (const char* long_name = uscript_getName(static_cast<UScriptCode>(other)))
          known.emplace_back(long_name);
      }
      fail_option(
          option, fmt::format("'{}' is not a known script", name),
          fmt::format("{}Give a code or a name, such as Latn or Cyrillic.", did_you_mean(name, known)));
    }
    codes_.push_back(code);
    if (code == USCRIPT_JAPANESE)
      codes_.insert(codes_.end(), {USCRIPT_HAN, USCRIPT_HIRAGANA, USCRIPT_KATAKANA});
    if (code == USCRIPT_KATAKANA_OR_HIRAGANA)
      codes_.insert(codes_.end(), {USCRIPT_HIRAGANA, USCRIPT_KATAKANA});
    if (code == USCRIPT_KOREAN) codes_.insert(codes_.end(), {USCRIPT_HAN, USCRIPT_HANGUL});
    if (code == USCRIPT_SIMPLIFIED_HAN || code == USCRIPT_TRADITIONAL_HAN) codes_.push_back(USCRIPT_HAN);
  }
}

bool Scripts::cover(std::string_view word) const {
  bool has_letter = false;
  for (std::size_t offset = 0; offset < word.size();) {
    const char32_t c = next_code_point(word, offset);
    const auto is_of = [&](int code) {
      return uscript_hasScript(static_cast<UChar32>(c), static_cast<UScriptCode>(code)) != 0;
    };
    if (!is_letter(c) || is_of(USCRIPT_COMMON)) continue;
    if (std::ranges::none_of(codes_, is_of)) return false;
    has_letter = true;
  }
  return has_letter;
}

bool is_letters_only(std::string_view word) {
  for (std::size_t offset = 0; offset < word.size();) {
    const bool inside = offset > 0;
    const char32_t c = next_code_point(word, offset);
    const bool joins = inside && (is_mark(c) || c == 0x200C || c == 0x200D);
    if (!is_letter(c) && !joins) return false;
  }
  return !word.empty();
}

bool is_in_alphabet(std::string_view word, std::string_view language) {
  thread_local std::string loaded_for = "-";
  thread_local icu::LocalUSetPointer alphabet;
  if (loaded_for != language) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalULocaleDataPointer data(ulocdata_open(locale_for(language).getName(), &status));
    const bool known = status != U_USING_DEFAULT_WARNING && !language.empty();
    alphabet.adoptInstead(ulocdata_getExemplarSet(data.getAlias(), nullptr, USET_CASE_INSENSITIVE,
                                                  ULOCDATA_ES_STANDARD, &status));
    if (!known || failed(status)) alphabet.adoptInstead(nullptr);
    loaded_for = language;
  }
  return is_letters_only(word) &&
         (alphabet.isNull() != 0 || static_cast<std::size_t>(uset_spanUTF8(
                                        alphabet.getAlias(), word.begin(), static_cast<int32_t>(word.size()),
                                        USET_SPAN_CONTAINED)) == word.size());
}

}  // namespace wikicrawl
