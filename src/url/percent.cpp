#include "url/percent.h"

#include "base/strings.h"

namespace wikicrawl {
namespace {

bool is_unreserved(char c) { return is_alnum(c) || c == '-' || c == '.' || c == '_' || c == '~'; }

void append_escape(std::string& text, char c) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  const auto byte = static_cast<unsigned char>(c);
  text += {'%', kDigits[byte / 16], kDigits[byte % 16]};
}

template <typename NeedsEscape>
std::string encode(std::string_view text, const NeedsEscape& needs_escape) {
  std::string encoded;
  encoded.reserve(text.size());
  std::size_t done = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_alnum(text[i]) || !needs_escape(text[i])) continue;
    encoded += text.substr(done, i - done);
    append_escape(encoded, text[i]);
    done = i + 1;
  }
  encoded += text.substr(done);
  return encoded;
}

template <typename StaysEscaped>
std::string decode(std::string_view text, const StaysEscaped& stays_escaped) {
  if (!contains(text, "%")) return std::string(text);
  std::string decoded;
  decoded.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%' || i + 2 >= text.size() || hex_value(text[i + 1]) < 0 || hex_value(text[i + 2]) < 0) {
      decoded += text[i];
      continue;
    }
    const auto byte = static_cast<char>((hex_value(text[i + 1]) * 16) + hex_value(text[i + 2]));
    if (stays_escaped(byte, decoded)) {
      append_escape(decoded, byte);
    } else {
      decoded += byte;
    }
    i += 2;
  }
  return decoded;
}

}  // namespace

std::string percent_decode(std::string_view text) {
  return decode(text, [](char, std::string_view) { return false; });
}

std::string percent_encode(std::string_view text, std::string_view also) {
  return encode(text, [&](char c) { return !is_ascii(c) || c <= ' ' || c == '\x7F' || has(also, c); });
}

std::string percent_encode_all_but(std::string_view text, std::string_view kept) {
  return encode(text, [&](char c) { return !is_unreserved(c) && !has(kept, c); });
}

std::string normalise_escapes(std::string_view text) {
  return decode(text, [](char c, std::string_view so_far) {
    // After a stray %, a decoded hex digit would form a new escape.
    const std::string_view last_two = so_far.substr(so_far.size() - std::min<std::size_t>(2, so_far.size()));
    return !is_unreserved(c) || (hex_value(c) >= 0 && has(last_two, '%'));
  });
}

}  // namespace wikicrawl
