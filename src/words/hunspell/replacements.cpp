#include "words/hunspell/replacements.h"

#include <map>
#include <set>

#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace {

std::u32string code_points_of(std::string_view text) {
  std::u32string points;
  for (std::size_t offset = 0; offset < text.size();) points += next_code_point(text, offset);
  return points;
}

/// Returns the parts in which two spellings differ, with a space between them. Empty if those are long.
std::string slip_of(std::string_view wrong_text, std::string_view right_text) {
  constexpr std::size_t kLongest = 4;
  const std::u32string wrong = code_points_of(wrong_text);
  const std::u32string right = code_points_of(right_text);
  auto start = static_cast<std::size_t>(std::ranges::mismatch(wrong, right).in1 - wrong.begin());
  const std::size_t shorter = std::min(wrong.size(), right.size());
  std::size_t end = 0;
  while (start + end < shorter && wrong[wrong.size() - 1 - end] == right[right.size() - 1 - end]) ++end;
  // Hunspell tries each single letter anyway, so a rule needs two.
  while (start > 0 && shorter - start - end < 2) --start;
  if (shorter == start + end || std::max(wrong.size(), right.size()) - start - end > kLongest) return "";
  std::string slip;
  for (const char32_t c : wrong.substr(start, wrong.size() - start - end) + U' ' +
                              right.substr(start, right.size() - start - end))
    append_code_point(slip, c);
  return slip;
}

}  // namespace

Strings replacements_for(const WordList& list) {
  constexpr int kLeastUses = 3;
  StringSet unlisted;
  for (const auto& [wrong, right] : list.misspellings) {
    for (const std::string_view word : tokens(right, " ")) unlisted.emplace(word);
  }
  list.words.for_each([&](const ListedWord& word) { unlisted.erase(word.word); });
  std::set<std::string> whole_words;
  std::map<std::string, int> slips;
  for (const auto& [wrong, right] : list.misspellings) {
    const bool is_listed = std::ranges::none_of(
        tokens(right, " "), [&](std::string_view word) { return unlisted.contains(word); });
    if (!is_listed || wrong.find_first_of(" _^$") != std::string::npos ||
        right.find_first_of("_^$") != std::string::npos)
      continue;
    const std::string rule = straighten_apostrophes("^" + wrong + "$ " + replace_all(right, " ", "_"));
    if (whole_words.insert(rule).second && !contains(right, " "))
      ++slips[straighten_apostrophes(slip_of(wrong, right))];
  }
  Strings rules(whole_words.begin(), whole_words.end());
  for (const auto& [slip, uses] : slips) {
    if (!slip.empty() && uses >= kLeastUses) rules.push_back(slip);
  }
  return rules;
}

}  // namespace wikicrawl
