#include "text/unicode.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <array>
#include <memory>

#include "base/error.h"
#include "base/strings.h"
#include "text/icu.h"

namespace wikicrawl {
namespace {

icu::BreakIterator& characters_of(std::string_view text) {
  thread_local const std::unique_ptr<icu::BreakIterator> iterator = [] {
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::BreakIterator> made(
        icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
    check_icu(status, "load its character rules");
    return made;
  }();
  set_utf8_text(*iterator, text);
  return *iterator;
}

/// Rejects long runs of combining marks, which ICU reorders in quadratic time.
void limit_marks(std::string_view text) {
  constexpr std::size_t kMostMarks = 1000;
  if (text.size() <= 2 * kMostMarks) return;
  for (std::size_t offset = 0, marks = 0; offset < text.size();) {
    const char32_t c = next_code_point(text, offset);
    marks = c >= 0x300 && is_mark(c) ? marks + 1 : 0;
    if (marks > kMostMarks)
      fail_limit(fmt::format("the text has over {} marks on one letter", with_commas(kMostMarks)));
  }
}

/// Runs an ICU function that writes UTF-8 to a sink.
template <typename Transform>
std::string transformed(std::string_view text, const Transform& transform) {
  limit_marks(text);
  std::string result;
  icu::StringByteSink<std::string> sink(&result, static_cast<int32_t>(text.size()));
  UErrorCode status = U_ZERO_ERROR;
  transform(sink, status);
  check_icu(status, "transform text");
  return result;
}

}  // namespace

char32_t next_long_code_point(std::string_view text, std::size_t& offset) {
  UChar32 code_point = 0;
  U8_NEXT_OR_FFFD(text, offset, text.size(), code_point);  // NOLINT(bugprone-*): ICU's macro
  return static_cast<char32_t>(code_point);
}

char32_t first_code_point(std::string_view text) {
  std::size_t offset = 0;
  return text.empty() ? 0 : next_code_point(text, offset);
}

char32_t last_code_point(std::string_view text) {
  std::size_t offset = text.size();
  while (offset > 0) {
    --offset;
    if (!U8_IS_TRAIL(text[offset])) break;
  }
  return first_code_point(text.substr(offset));
}

void append_code_point(std::string& text, char32_t code_point) {
  std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code_point);
  text.append(bytes.begin(), bytes.begin() + size);
}

bool is_valid_utf8(std::string_view text) {
  constexpr std::size_t kBlock = 32;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t end = std::min(offset + kBlock, text.size());
    if (all_ascii(text.substr(offset, kBlock))) offset = end;
    while (offset < end) {
      const std::size_t start = offset;
      if (next_code_point(text, offset) == kReplacementCharacter && text.substr(start, 3) != "\uFFFD")
        return false;
    }
  }
  return true;
}

bool is_letter(char32_t code_point) {
  if (code_point < 0x80) return is_alpha(static_cast<char>(code_point));
  return u_isalpha(static_cast<UChar32>(code_point)) != 0;
}

bool is_mark(char32_t code_point) {
  return (U_GET_GC_MASK(static_cast<UChar32>(code_point)) & U_GC_M_MASK) != 0;
}

bool is_white_space(char32_t code_point) { return u_isUWhiteSpace(static_cast<UChar32>(code_point)) != 0; }

bool is_written_without_spaces(char32_t code_point) {
  if (code_point < 0x0E00) return false;
  const auto kind = u_getIntPropertyValue(static_cast<UChar32>(code_point), UCHAR_LINE_BREAK);
  return kind == U_LB_COMPLEX_CONTEXT || kind == U_LB_IDEOGRAPHIC ||
         kind == U_LB_CONDITIONAL_JAPANESE_STARTER;
}

bool starts_nfc_segment(char32_t code_point) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* nfc = icu::Normalizer2::getNFCInstance(status);
  check_icu(status, "load its normalisation rules");
  return nfc->hasBoundaryBefore(static_cast<UChar32>(code_point)) != 0;
}

std::string to_nfc(std::string_view text) {
  if (all_ascii(text)) return std::string(text);
  return transformed(text, [&](icu::ByteSink& sink, UErrorCode& status) {
    const icu::Normalizer2* nfc = icu::Normalizer2::getNFCInstance(status);
    if (nfc != nullptr) nfc->normalizeUTF8(0, piece(text), sink, nullptr, status);
  });
}

std::string to_nfd(std::string_view text) {
  return transformed(text, [&](icu::ByteSink& sink, UErrorCode& status) {
    const icu::Normalizer2* nfd = icu::Normalizer2::getNFDInstance(status);
    if (nfd != nullptr) nfd->normalizeUTF8(0, piece(text), sink, nullptr, status);
  });
}

std::string without_marks(std::string_view text) {
  if (all_ascii(text)) return std::string(text);
  const std::string apart = to_nfd(text);
  std::string bare;
  for (std::size_t offset = 0; offset < apart.size();) {
    if (const char32_t c = next_code_point(apart, offset); !is_mark(c)) append_code_point(bare, c);
  }
  return bare;
}

std::string lower_case(std::string_view text, std::string_view language) {
  const std::string_view code = before(language, "-");
  if (all_ascii(text) && code != "tr" && code != "az") return ascii_lower(text);
  return to_nfc(transformed(text, [&](icu::ByteSink& sink, UErrorCode& status) {
    icu::CaseMap::utf8ToLower(locale_for(language).getName(), 0, piece(text), sink, nullptr, status);
  }));
}

std::string capitalised(std::string_view text) {
  std::string result;
  std::size_t offset = 0;
  if (!text.empty())
    append_code_point(result,
                      static_cast<char32_t>(u_totitle(static_cast<UChar32>(next_code_point(text, offset)))));
  return result.append(text.substr(offset));
}

std::string fold_case(std::string_view text) {
  if (all_ascii(text)) return ascii_lower(text);
  return to_nfc(transformed(text, [&](icu::ByteSink& sink, UErrorCode& status) {
    icu::CaseMap::utf8Fold(0, piece(text), sink, nullptr, status);
  }));
}

std::size_t count_characters(std::string_view text) {
  if (all_ascii(text)) return text.size();
  icu::BreakIterator& characters = characters_of(text);
  std::size_t count = 0;
  while (characters.next() != icu::BreakIterator::DONE) ++count;
  return count;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
  if (text.size() <= count) return text;
  const int32_t end = characters_of(text).next(static_cast<int32_t>(count));
  return end == icu::BreakIterator::DONE ? text : text.substr(0, static_cast<std::size_t>(end));
}

}  // namespace wikicrawl
