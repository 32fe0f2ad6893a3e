#include "wikitext/expand/omissions.h"

#include "base/strings.h"
#include "text/unicode.h"

namespace wikicrawl::wikitext {
namespace {

/// Returns whether a call between these texts stands in the place of a word.
bool is_within_sentence(std::string_view earlier, std::string_view later) {
  if (earlier.size() < 2 || earlier.back() != ' ' || later.empty() || !ByteSet(" ,.;:")(later[0]))
    return false;
  const char last = earlier[earlier.size() - 2];
  return is_alnum(last) || !is_ascii(last) || ByteSet(",]'")(last);
}

}  // namespace

std::string tidy_omissions(std::string text) {
  static constexpr ByteSet kFillers("\x01 ,;:");
  if (!contains(text, kOmission)) return text;
  std::string tidy;
  tidy.reserve(text.size());
  for (std::string_view rest = text; !rest.empty();) {
    tidy += before(rest, kOmission);
    if (!contains(rest, kOmission)) break;
    rest = after(rest, kOmission);
    const std::size_t quotes = ByteSet("'").span(rest.substr(0, 6));
    if (quotes >= 2 && tidy.size() - (tidy.find_last_not_of('\'') + 1) == quotes) {
      tidy.resize(tidy.size() - quotes);
      rest.remove_prefix(quotes);
    }
    std::size_t left = tidy.size();
    while (left > 0 && tidy.size() - left < 16 && kFillers(tidy[left - 1])) --left;
    const std::size_t right = kFillers.span(rest.substr(0, 64));
    const bool opens = left > 0 && tidy[left - 1] == '(';
    const bool closes = rest.substr(right).starts_with(')');
    // The end of a character reference is no separator.
    const bool ends_reference =
        left < tidy.size() && tidy[left] == ';' &&
        contains(std::string_view(tidy).substr(left - std::min<std::size_t>(left, 8)), "&");
    if (!opens && !closes && is_within_sentence(tidy, rest)) tidy += kHoleMark;
    if (!opens && (!closes || ends_reference)) continue;
    tidy.resize(opens && closes ? left - 1 : left);
    rest.remove_prefix(opens && closes ? right + 1 : right);
    if (opens && closes && tidy.ends_with(' ') && (rest.empty() || ByteSet(" ,.;:\n")(rest[0])))
      tidy.pop_back();
  }
  return tidy;
}

}  // namespace wikicrawl::wikitext
