#include "words/hunspell/settings.h"

#include <fmt/format.h>

#include <map>

#include "text/title_marks.h"
#include "text/unicode.h"
#include "text/word_rules.h"
#include "words/hunspell/replacements.h"

namespace wikicrawl {
namespace {

/// Hunspell takes no character past U+FFFF here.
using CharacterCounts = std::map<char32_t, std::uint64_t>;

std::string as_text(char32_t c) {
  std::string text;
  append_code_point(text, c);
  return text;
}

/// A line with the count, then a line for each item. Nothing for no items.
std::string table(std::string_view name, const Strings& items) {
  std::string text = items.empty() ? "" : fmt::format("{} {}\n", name, items.size());
  for (const std::string& item : items) text += fmt::format("{} {}\n", name, item);
  return text;
}

/// Letters that differ only in their accents, which are easily confused.
Strings related_letters(const CharacterCounts& counts) {
  std::map<std::string, std::string> by_bare_letter;
  for (const auto& [c, count] : counts) {
    if (is_letter(c)) by_bare_letter[without_marks(as_text(c))] += as_text(c);
  }
  Strings groups;
  for (const auto& [bare, letters] : by_bare_letter) {
    if (count_characters(letters) > 1) groups.push_back(letters);
  }
  return groups;
}

/// An enclitic is cut from the end of a word before the lookup. The first three are Hunspell's defaults.
Strings break_patterns(std::string_view language) {
  Strings patterns{"-", "^-", "-$"};
  for (const std::string_view enclitic : word_rule("enclitic", language))
    patterns.push_back(fmt::format("-{}$", enclitic));
  return patterns.size() > 3 ? patterns : Strings{};
}

}  // namespace

std::string hunspell_settings(const WordList& list) {
  CharacterCounts counts;
  list.words.for_each([&](const ListedWord& word) {
    for (std::size_t offset = 0; offset < word.word.size();) ++counts[next_code_point(word.word, offset)];
  });
  counts.erase(counts.upper_bound(0xFFFF), counts.end());
  std::vector<std::pair<char32_t, std::uint64_t>> by_use(counts.begin(), counts.end());
  std::ranges::stable_sort(by_use, std::greater{}, &std::pair<char32_t, std::uint64_t>::second);

  constexpr std::size_t kMostTryBytes = 200;
  std::string letters;
  std::string signs = "'’";
  for (const auto& [c, count] : by_use) {
    if (is_letter(c) && letters.size() < kMostTryBytes) append_code_point(letters, c);
    // With the punctuation of sentences in WORDCHARS, Hunspell would take it for part of the adjacent word.
    const bool is_punctuation = (c < 0x80 && !is_digit(static_cast<char>(c)) && c != '-' && c != '.') ||
                                has(std::u32string_view(U"’“”„«»‹›…–—¡¿،؛؟。、，！？।"), c) ||
                                is_white_space(c);
    if (!is_letter(c) && !is_punctuation) append_code_point(signs, c);
  }
  for (char digit = '0'; digit <= '9' && has_word_rule("ordinal", list.language); ++digit) {
    if (!counts.contains(static_cast<char32_t>(digit))) signs += digit;
  }
  // Vowel points and stress marks that the words lack are passed over.
  std::string ignored;
  for (const char32_t mark : optional_marks(list.language)) {
    if (!counts.contains(mark)) append_code_point(ignored, mark);
  }
  signs += ignored;
  const Strings breaks = break_patterns(list.language);
  if (!breaks.empty() && !counts.contains('-')) signs += '-';

  std::string text = "SET UTF-8\nICONV 1\nICONV ’ '\nWORDCHARS " + signs + "\n";
  if (counts[U'’'] > counts[U'\'']) text += "OCONV 1\nOCONV ' ’\n";
  if (!ignored.empty()) text += "IGNORE " + ignored + "\n";
  if (counts.contains(U'ß')) text += "CHECKSHARPS\n";
  if (!list.language.empty()) text += fmt::format("LANG {}\n", before(list.language, "-"));
  if (!letters.empty()) text += "TRY " + letters + "\n";
  return text + table("MAP", related_letters(counts)) + table("REP", replacements_for(list)) +
         table("BREAK", breaks);
}

}  // namespace wikicrawl
