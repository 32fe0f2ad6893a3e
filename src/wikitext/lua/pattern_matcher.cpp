#include "wikitext/lua/pattern_matcher.h"

namespace wikicrawl::wikitext {
namespace {

bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80; }

}  // namespace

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

inline std::size_t PatternMatcher::next_start(std::size_t offset) {
  std::size_t start = offset;
  if (pattern_.only_first_byte) {
    start = std::min(text_.find(*pattern_.only_first_byte, offset), text_.size());
  } else {
    while (start < text_.size() && !pattern_.first_bytes[static_cast<unsigned char>(text_[start])]) ++start;
  }
  spend_on_script(budget_, (start - offset) / (pattern_.only_first_byte ? 64 : 4));
  return start;
}

bool PatternMatcher::find(std::size_t offset, bool is_anchored) {
  for (; offset <= text_.size(); offset = next(offset)) {
    if (!is_anchored) offset = next_start(offset);
    capture_count_ = 0;
    whole_ = {offset, match(offset, pattern_.items.data(), 0), Capture::Kind::Text};
    if (whole_.end != kFailed || is_anchored) return whole_.end != kFailed;
  }
  return false;
}

inline std::size_t PatternMatcher::match_single(std::size_t at, const Item& item) const {
  if (at >= text_.size()) return kFailed;
  const char32_t c = read_unit(text_, at, unit_);
  const bool matches = item.kind == Item::Kind::Character
                           ? c == item.value
                           : item.kind == Item::Kind::Any || pattern_.sets[item.value].contains(c);
  return matches ? at : kFailed;
}

std::size_t PatternMatcher::match(std::size_t at, const Item* item, int depth) {
  constexpr int kMaxDepth = 1000;
  if (depth > kMaxDepth) throw PatternError("pattern too complex");
  for (; at != kFailed; ++item) {
    spend_on_script(budget_, 1);
    switch (item->kind) {
      case Item::Kind::Character:
      case Item::Kind::Any:
      case Item::Kind::Set:
        if (item->repeat != 0) return match_repeats(at, item, depth);
        at = match_single(at, *item);
        break;
      case Item::Kind::OpenCapture:
      case Item::Kind::CloseCapture:
      case Item::Kind::Position:
        return match_capture(at, item, depth);
      case Item::Kind::Balanced:
        at = match_balanced(at, *item);
        break;
      case Item::Kind::Frontier:
        if (!is_frontier(at, pattern_.sets[item->value])) return kFailed;
        break;
      case Item::Kind::BackReference:
        at = match_back_reference(at, item->value);
        break;
      case Item::Kind::EndOfText:
        return at == text_.size() ? at : kFailed;
      case Item::Kind::Malformed:
        throw PatternError(pattern_.error);
      case Item::Kind::Done:
        return at;
    }
  }
  return at;
}

std::size_t PatternMatcher::match_repeats(std::size_t at, const Item* item, int depth) {
  if (item->repeat == '-') {
    for (; at != kFailed; at = match_single(at, *item)) {
      if (const std::size_t result = match(at, item + 1, depth + 1); result != kFailed) return result;
    }
    return kFailed;
  }
  const std::size_t least = item->repeat == '+' ? match_single(at, *item) : at;
  if (least == kFailed) return kFailed;
  at = least;
  for (std::size_t further = match_single(at, *item); further != kFailed;
       further = item->repeat == '?' ? kFailed : match_single(at, *item))
    at = further;
  spend_on_script(budget_, at - least);
  for (;; at = previous(at)) {
    if (const std::size_t result = match(at, item + 1, depth + 1); result != kFailed || at <= least)
      return result;
  }
}

std::size_t PatternMatcher::match_capture(std::size_t at, const Item* item, int depth) {
  if (item->kind != Item::Kind::CloseCapture) {
    if (capture_count_ == kMostCaptures) throw PatternError("too many captures");
    const bool is_position = item->kind == Item::Kind::Position;
    captures_[capture_count_++] = {at, at, is_position ? Capture::Kind::Position : Capture::Kind::Open};
    const std::size_t result = match(at, item + 1, depth + 1);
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

bool PatternMatcher::is_frontier(std::size_t at, const CharacterSet& set) const {
  const auto unit_at = [&](std::size_t offset) {
    return offset < text_.size() ? read_unit(text_, offset, unit_) : 0;
  };
  return set.contains(unit_at(at)) && !set.contains(at == 0 ? 0 : unit_at(previous(at)));
}

std::size_t PatternMatcher::match_balanced(std::size_t at, const Item& item) {
  if (at == text_.size() || read_unit(text_, at, unit_) != item.value) return kFailed;
  for (std::size_t level = 1; at < text_.size();) {
    spend_on_script(budget_, 1);
    const char32_t c = read_unit(text_, at, unit_);
    if (c == item.closing && --level == 0) return at;
    if (c != item.closing && c == item.value) ++level;
  }
  return kFailed;
}

std::size_t PatternMatcher::match_back_reference(std::size_t at, std::size_t index) {
  if (index >= capture_count_ || captures_[index].kind == Capture::Kind::Open)
    throw PatternError("invalid capture index");
  const std::string_view earlier =
      text_.substr(captures_[index].begin, captures_[index].end - captures_[index].begin);
  spend_on_script(budget_, 1 + (earlier.size() / 16));
  return captures_[index].kind == Capture::Kind::Text && text_.substr(at).starts_with(earlier)
             ? at + earlier.size()
             : kFailed;
}

}  // namespace wikicrawl::wikitext
