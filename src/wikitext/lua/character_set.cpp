#include "wikitext/lua/character_set.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace wikicrawl::wikitext {
namespace {

constexpr std::string_view kClassLetters = "acdlpsuwxzACDLPSUWXZ";

bool is_in_categories(char32_t c, std::uint32_t mask) {
  return (U_GET_GC_MASK(static_cast<UChar32>(c)) & mask) != 0;
}

bool is_hex_digit(char32_t c) {
  constexpr char32_t kToFullWidth = 0xFEE0;
  if (c > kToFullWidth) c -= kToFullWidth;
  return c < 0x80 && hex_value(static_cast<char>(c)) >= 0;
}

bool is_in_class(char32_t c, char letter, TextUnit unit) {
  const bool is_byte = unit == TextUnit::Byte;
  bool is_member = false;
  // clang-format off
  switch (to_lower(letter)) {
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
    default: break;
  }
  // clang-format on
  return (is_member && (!is_byte || c < 0x80)) != is_upper(letter);
}

/// Returns the members below 256 of the class at that place in kClassLetters.
const std::bitset<256>& common_members(std::size_t place, TextUnit unit) {
  static const auto members = [] {
    std::array<std::bitset<256>, 2 * kClassLetters.size()> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (char32_t c = 0; c < 256; ++c)
        all[i][c] = is_in_class(c, kClassLetters[i / 2], static_cast<TextUnit>(i % 2));
    }
    return all;
  }();
  return members[(2 * place) + static_cast<std::size_t>(unit)];
}

}  // namespace

CharacterSet::CharacterSet(std::string_view members, TextUnit unit)
    : first_rare_(unit == TextUnit::Byte ? 256 : 128), is_negated_(members.starts_with('^')) {
  for (std::size_t at = is_negated_ ? 1 : 0; at < members.size();) {
    const char32_t first = read_unit(members, at, unit);
    if (first == '%') {
      // Behind a range that ends in a percent sign, another one can escape the closing bracket.
      add_escaped(at < members.size() ? read_unit(members, at, unit) : ']', unit);
    } else {
      const bool is_range = at + 1 < members.size() && members[at] == '-';
      add_range(first, is_range ? read_unit(members, ++at, unit) : first);
    }
  }
  if (is_negated_) common_.flip();
  if (!std::ranges::is_sorted(ranges_)) std::ranges::sort(ranges_);
  for (std::size_t i = 1; i < ranges_.size(); ++i)
    ranges_[i].second = std::max(ranges_[i].second, ranges_[i - 1].second);
}

void CharacterSet::add_range(char32_t first, char32_t last) {
  for (char32_t c = first; c <= last && c < first_rare_; ++c) common_[c] = true;
  if (last >= first_rare_ && first <= last) ranges_.emplace_back(first, last);
}

void CharacterSet::add_escaped(char32_t letter, TextUnit unit) {
  const std::size_t place = letter < 0x80 ? kClassLetters.find(static_cast<char>(letter)) : std::string::npos;
  if (place == std::string::npos) return add_range(letter, letter);
  common_ |= common_members(place, unit);
  if (!has(classes_, kClassLetters[place])) classes_ += kClassLetters[place];
}

bool CharacterSet::has_rare_member(char32_t c) const {
  const auto next = std::ranges::upper_bound(ranges_, c, {}, &std::pair<char32_t, char32_t>::first);
  return (next != ranges_.begin() && c <= std::prev(next)->second) ||
         std::ranges::any_of(classes_,
                             [&](char letter) { return is_in_class(c, letter, TextUnit::CodePoint); });
}

std::bitset<256> CharacterSet::first_bytes() const {
  if (first_rare_ == 256) return common_;
  const std::bitset<256> all = std::bitset<256>().set();
  const std::bitset<256> ascii = common_ & (all >> 128);
  return is_negated_ || !ranges_.empty() || !classes_.empty() ? ascii | (all << 0xC0) : ascii;
}

}  // namespace wikicrawl::wikitext
