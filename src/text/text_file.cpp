#include "text/text_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/strings.h"
#include "text/charset.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// UTF-16 without a mark gives itself away by the zero bytes of its ASCII characters.
std::optional<std::string> decode_unmarked_utf16(std::string_view bytes) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  std::size_t even_zeros = 0;
  std::size_t odd_zeros = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] == '\0') ++(i % 2 == 0 ? even_zeros : odd_zeros);
  }
  if ((even_zeros + odd_zeros) * 32 <= bytes.size()) return std::nullopt;
  return decode_charset(bytes, odd_zeros > even_zeros ? "utf-16le" : "utf-16be");
}

}  // namespace

std::string decode_text_file(std::string_view bytes, std::string_view name) {
  constexpr std::string_view kUtf8Mark = "\uFEFF";
  std::optional<std::string> wide;
  if (!bytes.starts_with(kUtf8Mark)) wide = decode_by_byte_order_mark(bytes);
  if (!wide) wide = decode_unmarked_utf16(bytes);
  std::string text = replace_all(replace_all(wide ? *wide : bytes, "\r\n", "\n"), "\r", "\n");
  text = replace_all(text, kUtf8Mark, "");      // Files that were joined have marks in the middle too.
  if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS tools.

  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (!is_valid_utf8(line) || line.find('\0') != std::string_view::npos) {
      fail_usage("{}:{}: this line is not UTF-8 or UTF-16 text. Save the file as UTF-8.", name, number);
    }
  }
  return text;
}

std::string read_text_file(const std::string& path) { return decode_text_file(read_file(path), path); }

}  // namespace wikicrawl
