#include "wikitext/lua/pattern.h"

#include <unicode/uchar.h>

#include "text/unicode.h"

namespace wikicrawl::wikitext {
namespace {

bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }

bool is_in_categories(char32_t c, std::uint32_t mask) {
  return (U_GET_GC_MASK(static_cast<UChar32>(c)) & mask) != 0;
}

bool is_hex_digit(char32_t c) {
  constexpr char32_t kToFullWidth = 0xFEE0;
  if (c > kToFullWidth) c -= kToFullWidth;
  return c < 0x80 && hex_value(static_cast<char>(c)) >= 0;
}

}  // namespace

inline char32_t PatternMatcher::read(std::string_view text, std::size_t& offset) const {
  return unit_ == TextUnit::Byte ? static_cast<unsigned char>(text[offset++]) : next_code_point(text, offset);
}

std::size_t PatternMatcher::next(std::size_t offset) const {
  ++offset;
  while (unit_ == TextUnit::CodePoint && offset < text_.size() && is_continuation(text_[offset])) ++offset;
  return offset;
}

std::size_t PatternMatcher::previous(std::size_t offset) const {
  --offset;
  while (unit_ == TextUnit::CodePoint && offset > 0 && is_continuation(text_[offset])) --offset;
  return offset;
}

bool PatternMatcher::find(std::size_t offset, bool is_anchored) {
  // Most patterns start with a literal, and the text is searched for its first byte.
  static constexpr ByteSet kSpecial("$().%[");
  const bool starts_with_literal =
      !is_anchored && !pattern_.empty() && !kSpecial(pattern_[0]) &&
      pattern_.substr(end_of_item(0), 1).find_first_of("*?-") == std::string_view::npos;
  for (; offset <= text_.size(); offset = next(offset)) {
    if (starts_with_literal) {
      const std::size_t found = text_.find(pattern_[0], offset);
      spend_on_script(budget_, (std::min(found, text_.size()) - offset) / 64);
      if (found == std::string_view::npos) break;
      offset = found;
    }
    capture_count_ = 0;
    whole_ = {offset, match(offset, 0, 0), Capture::Kind::Text};
    if (whole_.end != kFailed || is_anchored) return whole_.end != kFailed;
  }
  return false;
}

std::size_t PatternMatcher::match(std::size_t at, std::size_t item, int depth) {
  constexpr int kMaxDepth = 1000;
  if (depth > kMaxDepth) throw PatternError("pattern too complex");
  spend_on_script(budget_, 1);
  while (at != kFailed && item < pattern_.size()) {
    const char first = pattern_[item];
    const char second = item + 1 < pattern_.size() ? pattern_[item + 1] : '\0';
    if (first == '(' || first == ')') return match_capture(at, item, depth);
    if (first == '$' && item + 1 == pattern_.size()) return at == text_.size() ? at : kFailed;
    if (first == '%' && (second == 'b' || second == 'f' || is_digit(second))) {
      at = match_escape(at, item);
      continue;
    }
    const std::size_t end = end_of_item(item);
    const char suffix = end < pattern_.size() ? pattern_[end] : '\0';
    if (suffix == '*' || suffix == '+' || suffix == '-' || suffix == '?')
      return match_repeats(at, item, end, depth);
    at = match_single(at, item, end);
    item = end;
  }
  return at;
}

std::size_t PatternMatcher::match_repeats(std::size_t at, std::size_t item, std::size_t end, int depth) {
  const char suffix = pattern_[end];
  if (suffix == '-') {
    for (; at != kFailed; at = match_single(at, item, end)) {
      if (const std::size_t result = match(at, end + 1, depth + 1); result != kFailed) return result;
    }
    return kFailed;
  }
  const std::size_t least = suffix == '+' ? match_single(at, item, end) : at;
  if (least == kFailed) return kFailed;
  at = least;
  for (std::size_t further = match_single(at, item, end); further != kFailed;
       further = suffix == '?' ? kFailed : match_single(at, item, end))
    at = further;
  for (;; at = previous(at)) {
    if (const std::size_t result = match(at, end + 1, depth + 1); result != kFailed || at <= least)
      return result;
  }
}

std::size_t PatternMatcher::match_capture(std::size_t at, std::size_t item, int depth) {
  if (pattern_[item] == '(') {
    if (capture_count_ == kMostCaptures) throw PatternError("too many captures");
    const bool is_position = pattern_.substr(item).starts_with("()");
    captures_[capture_count_++] = {at, at, is_position ? Capture::Kind::Position : Capture::Kind::Open};
    const std::size_t result = match(at, item + (is_position ? 2 : 1), depth + 1);
    if (result == kFailed) --capture_count_;
    return result;
  }
  std::size_t open = capture_count_;
  while (open > 0 && captures_[open - 1].kind != Capture::Kind::Open) --open;
  if (open == 0) throw PatternError("invalid pattern capture");
  Capture& capture = captures_[open - 1];
  capture = {capture.begin, at, Capture::Kind::Text};
  const std::size_t result = match(at, item + 1, depth + 1);
  if (result == kFailed) capture.kind = Capture::Kind::Open;
  return result;
}

std::size_t PatternMatcher::match_escape(std::size_t at, std::size_t& item) {
  const char letter = pattern_[item + 1];
  item += 2;
  if (letter == 'f') {
    if (!pattern_.substr(item).starts_with('[')) throw PatternError("missing '[' after '%f' in pattern");
    const std::size_t set = std::exchange(item, end_of_item(item));
    spend_on_script(budget_, item - set);
    const auto unit_at = [&](std::size_t offset) { return offset < text_.size() ? read(text_, offset) : 0; };
    return !is_in_set(at == 0 ? 0 : unit_at(previous(at)), set, item) && is_in_set(unit_at(at), set, item)
               ? at
               : kFailed;
  }
  if (letter == 'b') {
    const auto take = [&] {
      return item < pattern_.size() ? read(pattern_, item) : throw PatternError("unbalanced pattern");
    };
    const char32_t opening = take();
    const char32_t closing = take();
    if (at == text_.size() || read(text_, at) != opening) return kFailed;
    for (std::size_t level = 1; at < text_.size();) {
      spend_on_script(budget_, 1);
      const char32_t c = read(text_, at);
      if (c == closing && --level == 0) return at;
      if (c != closing && c == opening) ++level;
    }
    return kFailed;
  }
  const auto index = static_cast<std::size_t>(letter - '1');
  if (index >= capture_count_ || captures_[index].kind == Capture::Kind::Open)
    throw PatternError("invalid capture index");
  const std::string_view earlier =
      text_.substr(captures_[index].begin, captures_[index].end - captures_[index].begin);
  spend_on_script(budget_, 1 + (earlier.size() / 16));
  return captures_[index].kind == Capture::Kind::Text && text_.substr(at).starts_with(earlier)
             ? at + earlier.size()
             : kFailed;
}

inline std::size_t PatternMatcher::match_single(std::size_t at, std::size_t item, std::size_t end) {
  spend_on_script(budget_, 1 + ((end - item) / 8));
  if (at >= text_.size()) return kFailed;
  const char32_t c = read(text_, at);
  if (pattern_[item] == '[') return is_in_set(c, item, end) ? at : kFailed;
  const char32_t first = read(pattern_, item);
  return (first == '%' ? is_in_class(c, read(pattern_, item)) : first == '.' || first == c) ? at : kFailed;
}

inline std::size_t PatternMatcher::end_of_item(std::size_t item) const {
  const char32_t first = read(pattern_, item);
  if (first == '%') {
    if (item == pattern_.size()) throw PatternError("malformed pattern (ends with '%')");
    read(pattern_, item);
  } else if (first == '[') {
    if (item < pattern_.size() && pattern_[item] == '^') ++item;
    do {  // The first member may be a bracket.
      item += item < pattern_.size() && pattern_[item] == '%' ? 2 : 1;
      if (item >= pattern_.size()) throw PatternError("malformed pattern (missing ']')");
    } while (pattern_[item] != ']');
    ++item;
  }
  return item;
}

bool PatternMatcher::is_in_set(char32_t c, std::size_t item, std::size_t end) const {
  const bool is_negated = pattern_[item + 1] == '^';
  for (item += is_negated ? 2 : 1; item + 1 < end;) {
    const char32_t first = read(pattern_, item);
    bool is_member = first == c;
    if (first == '%') {
      is_member = is_in_class(c, read(pattern_, item));
    } else if (item + 2 < end && pattern_[item] == '-') {
      const char32_t last = read(pattern_, ++item);
      is_member = first <= c && c <= last;
    }
    if (is_member) return !is_negated;
  }
  return is_negated;
}

bool PatternMatcher::is_in_class(char32_t c, char32_t letter) const {
  if (letter >= 0x80 || !is_alpha(static_cast<char>(letter))) return c == letter;
  const bool is_byte = unit_ == TextUnit::Byte;
  bool is_member = false;
  // clang-format off
  switch (to_lower(static_cast<char>(letter))) {
    case 'a': is_member = is_in_categories(c, U_GC_L_MASK); break;
    case 'c': is_member = is_in_categories(c, U_GC_CC_MASK); break;
    case 'd': is_member = is_in_categories(c, U_GC_ND_MASK); break;
    case 'l': is_member = is_in_categories(c, U_GC_LL_MASK); break;
    case 'p': is_member = is_in_categories(c, is_byte ? U_GC_P_MASK | U_GC_S_MASK : U_GC_P_MASK); break;
    case 's': is_member = (c >= '\t' && c <= '\r') || is_in_categories(c, U_GC_Z_MASK); break;
    case 'u': is_member = is_in_categories(c, U_GC_LU_MASK); break;
    case 'w': is_member = is_in_categories(c, U_GC_L_MASK | U_GC_ND_MASK); break;
    case 'x': is_member = is_hex_digit(c); break;
    case 'z': is_member = c == 0; break;
    default: return c == letter;
  }
  // clang-format on
  return (is_member && (!is_byte || c < 0x80)) != is_upper(static_cast<char>(letter));
}

}  // namespace wikicrawl::wikitext
