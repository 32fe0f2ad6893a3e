#include "text/charset.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

#include <array>
#include <span>

#include "base/strings.h"
#include "text/icu.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// Browsers read the first charset of each pair as the second, which is a superset of it.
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

/// Opens ICU's converter for a charset; null if that is unknown.
icu::LocalUConverterPointer open_converter(std::string_view charset) {
  std::string name = ascii_lower(trim(charset));
  // ICU would read other characters as options or as a path.
  const auto is_plain = [](char c) { return is_alnum(c) || c == '-' || c == '_'; };
  if (name.empty() || !std::ranges::all_of(name, is_plain)) return icu::LocalUConverterPointer();
  for (const auto& [subset, superset] : kSupersets) {
    if (name == subset) name = superset;
  }
  UErrorCode status = U_ZERO_ERROR;
  return icu::LocalUConverterPointer(ucnv_open(name.c_str(), &status));
}

}  // namespace

std::optional<ByteOrderMark> byte_order_mark(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  int32_t size = 0;
  const std::string_view start = bytes.substr(0, 4);
  const char* charset = ucnv_detectUnicodeSignature(start.begin(), piece(start).size(), &size, &status);
  // ICU also knows the marks of rare encodings, and ordinary text can start with those.
  constexpr std::array<std::string_view, 5> kCommon{"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
  if (charset == nullptr || !has(kCommon, charset)) return std::nullopt;
  return ByteOrderMark{charset, static_cast<std::size_t>(size)};
}

bool is_known_charset(std::string_view charset) { return open_converter(charset).isValid() != 0; }

std::optional<std::string> detect_charset(std::string_view bytes) {
  if (is_valid_utf8(bytes)) return "UTF-8";  // As the HTML standard advises.
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_enableInputFilter(detector.getAlias(), 1);
  ucsdet_setText(detector.getAlias(), bytes.begin(), piece(bytes).size(), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  return match != nullptr ? std::optional<std::string>(ucsdet_getName(match, &status)) : std::nullopt;
}

std::optional<std::string> decode_charset(std::string_view bytes, std::string_view charset) {
  const icu::LocalUConverterPointer converter = open_converter(charset);
  if (converter.isNull() != 0) return std::nullopt;
  UErrorCode status = U_ZERO_ERROR;
  return to_utf8(icu::UnicodeString(bytes.begin(), piece(bytes).size(), converter.getAlias(), status));
}

StrictDecoder::StrictDecoder(std::string_view charset)
    : converter_(open_converter(charset).orphan(), ucnv_close) {
  if (!converter_) fail(fmt::format("ICU cannot read {}", charset), "Check its installation.");
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter_.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
}

bool StrictDecoder::decode(std::string_view bytes, bool is_last, std::string& text) {
  // At most one UTF-16 unit per byte, plus two for a character begun in the previous piece.
  std::u16string units(bytes.size() + 2, u'\0');
  char16_t* end = units.data();
  const char* source = bytes.begin();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_toUnicode(converter_.get(), &end, end + units.size(), &source, bytes.end(), nullptr,
                 static_cast<UBool>(is_last), &status);
  icu::UnicodeString(units.data(), static_cast<int32_t>(end - units.data())).toUTF8String(text);
  return !failed(status);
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

}  // namespace wikicrawl
