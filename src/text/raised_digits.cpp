#include "text/raised_digits.h"

#include "base/strings.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::u32string_view kPlain = U"0123456789+-−–=()";
constexpr std::u32string_view kRaised = U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾";
constexpr std::u32string_view kLowered = U"₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";

std::optional<std::string> translated(std::string_view text, std::u32string_view forms) {
  std::string result;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t place = kPlain.find(next_code_point(text, offset));
    if (place == std::u32string_view::npos) return std::nullopt;
    append_code_point(result, forms[place]);
  }
  return result;
}

}  // namespace

std::optional<std::string> to_superscript(std::string_view text) { return translated(text, kRaised); }
std::optional<std::string> to_subscript(std::string_view text) { return translated(text, kLowered); }

bool is_raised_or_lowered_digit(char32_t code_point) {
  return code_point >= U'²' && code_point <= U'₉' &&
         (has(kRaised.substr(0, 10), code_point) || code_point >= U'₀');
}

}  // namespace wikicrawl
