#include "text/text_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/strings.h"
#include "text/charset.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kPieceBytes = 64 << 10;

std::string with_unix_line_ends(std::string_view text) {
  return replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
}

}  // namespace

std::string decode_text_file(std::string_view bytes, std::string_view name) {
  const ByteOrderMark mark = byte_order_mark(bytes).value_or(ByteOrderMark{"UTF-8"});
  StrictDecoder decoder(mark.charset);
  std::string text;
  bool is_valid = true;
  for (std::size_t at = mark.size; is_valid && at < bytes.size(); at += kPieceBytes)
    is_valid = decoder.decode(bytes.substr(at, kPieceBytes), at + kPieceBytes >= bytes.size(), text);
  text = with_unix_line_ends(text);

  const std::size_t nul = text.find('\0');
  if (!is_valid || nul != std::string::npos) {
    const auto line = std::ranges::count(std::string_view(text).substr(0, nul), '\n') + 1;
    // In UTF-16 without a mark, an invalid byte may stop the decoder before the first NUL.
    if (nul != std::string::npos || (mark.size == 0 && has(bytes, '\0'))) {
      fail_usage(
          fmt::format("{}:{}: the file has NUL bytes, so it is binary, or UTF-16 without a byte order mark",
                      name, line),
          "Save it as UTF-8.");
    }
    fail_usage(fmt::format("{}:{}: this line is not {} text", name, line, mark.charset),
               "Save the file as UTF-8.");
  }
  text = replace_all(text, "\uFEFF", "");       // Concatenated files have byte order marks in the middle.
  if (text.ends_with('\x1A')) text.pop_back();  // The end-of-file mark of DOS tools.
  return text;
}

std::string read_text_file(const std::string& path) { return decode_text_file(read_file(path), path); }

}  // namespace wikicrawl
