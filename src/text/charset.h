#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct UConverter;

namespace wikicrawl {

struct ByteOrderMark {
  std::string_view charset;  ///< "UTF-8", "UTF-16LE" and so on.
  std::size_t size = 0;
};

/// Returns the byte order mark of UTF-8, UTF-16 or UTF-32 that the bytes start with, if any.
std::optional<ByteOrderMark> byte_order_mark(std::string_view bytes);

/// Returns whether decode_charset() accepts this name.
bool is_known_charset(std::string_view charset);

/// Guesses the charset of bytes that declare none. Nothing if ICU has no guess.
std::optional<std::string> detect_charset(std::string_view bytes);

/// Converts to UTF-8, reading the charset's name as browsers do. Invalid bytes become U+FFFD.
/// Returns nothing if the charset is unknown.
std::optional<std::string> decode_charset(std::string_view bytes, std::string_view charset);

/// Converts a file to UTF-8 piece by piece, and stops at the first invalid byte.
class StrictDecoder {
 public:
  explicit StrictDecoder(std::string_view charset);

  /// Appends the text of the next piece, which may end within a character unless it is the last.
  /// Returns false at an invalid byte, after appending the text before it.
  bool decode(std::string_view bytes, bool is_last, std::string& text);

 private:
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
};

/// Returns whether the charset has every character of the UTF-8 text.
bool fits_charset(std::string_view text, std::string_view charset);

}  // namespace wikicrawl
