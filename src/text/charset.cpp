#include "text/charset.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <array>

#include "base/strings.h"
#include "text/icu.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// Pages labelled with the first charset are in practice written in the second, a superset of it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kSupersets{{
    {"iso-8859-1", "windows-1252"},
    {"iso8859-1", "windows-1252"},
    {"latin1", "windows-1252"},
    {"us-ascii", "windows-1252"},
    {"ascii", "windows-1252"},
    {"iso-8859-9", "windows-1254"},
    {"tis-620", "windows-874"},
    {"gb2312", "gb18030"},
    {"gbk", "gb18030"},
    {"euc-kr", "windows-949"},
}};

/// A few bad bytes in UTF-8 text are damage, not another charset.
bool is_mostly_utf8(std::string_view bytes) {
  std::size_t good = 0;
  std::size_t bad = 0;
  for (std::size_t offset = 0; offset < bytes.size();) {
    const char32_t code_point = next_code_point(bytes, offset);
    if (code_point >= 0x80) ++(code_point == kReplacementCharacter ? bad : good);
  }
  return good >= 4 * bad;
}

std::string detect_charset(std::string_view bytes) {
  constexpr int32_t kLeastConfidence = 30;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_enableInputFilter(detector.getAlias(), 1);
  ucsdet_setText(detector.getAlias(), bytes.begin(), static_cast<int32_t>(bytes.size()), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  if (match == nullptr || ucsdet_getConfidence(match, &status) < kLeastConfidence) return "windows-1252";
  return ucsdet_getName(match, &status);
}

}  // namespace

std::optional<std::string> decode_charset(std::string_view bytes, std::string_view charset) {
  std::string name = ascii_lower(trim(charset));
  if (name == "utf-8" || name == "utf8")
    return is_valid_utf8(bytes) ? std::string(bytes) : to_utf8(to_icu(bytes));
  const auto plain = [](char c) { return is_alnum(c) || c == '-' || c == '_'; };
  if (name.empty() || !std::ranges::all_of(name, plain)) return std::nullopt;
  for (const auto& [subset, superset] : kSupersets) {
    if (name == subset) name = superset;
  }
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  if (failed(status)) return std::nullopt;
  return to_utf8(
      icu::UnicodeString(bytes.begin(), static_cast<int32_t>(bytes.size()), converter.getAlias(), status));
}

std::optional<std::string> decode_by_byte_order_mark(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t length = 0;
  const char* charset =
      ucnv_detectUnicodeSignature(bytes.begin(), static_cast<int32_t>(bytes.size()), &length, &status);
  if (charset == nullptr || !std::string_view(charset).starts_with("UTF-") ||
      std::string_view(charset) == "UTF-7") {
    return std::nullopt;
  }
  return decode_charset(bytes.substr(static_cast<std::size_t>(length)), charset);
}

bool fits_charset(std::string_view text, std::string_view charset) {
  if (all_ascii(text)) return true;
  const std::string name(charset);
  const icu::UnicodeString wide = to_icu(text);
  std::string bytes(text.size() * 2, '\0');
  const int32_t size =
      wide.extract(0, wide.length(), bytes.data(), static_cast<uint32_t>(bytes.size()), name.c_str());
  return icu::UnicodeString(bytes.data(), size, name.c_str()) == wide;
}

std::string decode_by_guess(std::string_view bytes) {
  if (auto text = decode_charset(bytes, is_mostly_utf8(bytes) ? "utf-8" : detect_charset(bytes)))
    return *text;
  return decode_charset(bytes, "windows-1252").value_or("");
}

}  // namespace wikicrawl
