#pragma once

#include <unicode/brkiter.h>
#include <unicode/locid.h>
#include <unicode/unistr.h>
#include <unicode/utext.h>

#include <string>
#include <string_view>

#include "base/error.h"

// Conversions between this project's types and ICU's.
namespace wikicrawl {

inline bool failed(UErrorCode status) { return status > U_ZERO_ERROR; }

inline void check_icu(UErrorCode status, std::string_view action) {
  if (failed(status))
    fail(fmt::format("ICU cannot {}: {}", action, u_errorName(status)), "Check its installation.");
}

inline icu::StringPiece piece(std::string_view text) {
  return {text.data(), static_cast<int32_t>(text.size())};
}

inline icu::UnicodeString to_icu(std::string_view text) { return icu::UnicodeString::fromUTF8(piece(text)); }

inline std::string to_utf8(const icu::UnicodeString& text) {
  std::string bytes;
  text.toUTF8String(bytes);
  return bytes;
}

/// Returns a language's locale. It is never the process's own, so that results are the same on every machine.
inline icu::Locale locale_for(std::string_view language) {
  const icu::Locale locale(std::string(language.substr(0, language.find('-'))).c_str());
  return locale.isBogus() != 0 ? icu::Locale::getRoot() : locale;
}

/// Gives the iterator UTF-8 text, so that its offsets are byte offsets. `text` must outlive their use.
inline void set_utf8_text(icu::BreakIterator& iterator, std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  UText view = UTEXT_INITIALIZER;
  utext_openUTF8(&view, text.begin(), static_cast<int64_t>(text.size()), &status);
  iterator.setText(&view, status);
  utext_close(&view);
  check_icu(status, "read text");
}

}  // namespace wikicrawl
