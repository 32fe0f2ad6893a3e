#include "words/formats.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "base/json_writer.h"
#include "base/tables.h"
#include "text/charset.h"
#include "text/scripts.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace {

bool has_none_of(const ListedWord& word, std::string_view signs) {
  return word.word.find_first_of(signs) == std::string::npos;
}

void write_txt(const WordList& list, Output& output) {
  list.words.for_each([&](const ListedWord& word) { output.write_line(word.word); });
}

void write_tsv(const WordList& list, Output& output) {
  list.words.for_each([&](const ListedWord& word) {
    output.write_line(fmt::format("{}\t{}\t{}", word.word, word.count, word.pages));
  });
}

void write_csv(const WordList& list, Output& output) {
  output.write_line("word,count,pages");
  list.words.for_each([&](const ListedWord& word) {
    // A spreadsheet would run these as a formula.
    std::string cell = has(std::string_view("=+-@"), word.word[0]) ? "'" + word.word : word.word;
    if (!has_none_of(word, "\",;")) cell = "\"" + replace_all(cell, "\"", "\"\"") + "\"";
    output.write_line(fmt::format("{},{},{}", cell, word.count, word.pages));
  });
}

void write_jsonl(const WordList& list, Output& output) {
  list.words.for_each([&](const ListedWord& word) {
    output.write_line(
        Json::object().set("word", word.word).set("count", word.count).set("pages", word.pages).compact());
  });
}

bool hunspell_holds(const ListedWord& word, std::string_view /*language*/) {
  constexpr std::size_t kMostBytes = 254;
  return has_none_of(word, " \\") && !word.word.starts_with('/') && word.word.size() <= kMostBytes;
}

void write_hunspell(const WordList& list, Output& output) {
  output.write_line(std::to_string(list.words.size()));
  // The affix file turns a curly apostrophe into this one before the lookup.
  list.words.for_each([&](const ListedWord& word) {
    output.write_line(replace_all(straighten_apostrophes(word.word), "/", "\\/"));
  });
}

std::string hunspell_affixes(const WordList& list) {
  std::map<char32_t, std::uint64_t> uses;
  list.words.for_each([&](const ListedWord& word) {
    for (std::size_t offset = 0; offset < word.word.size();) ++uses[next_code_point(word.word, offset)];
  });
  std::vector<std::pair<char32_t, std::uint64_t>> by_use(uses.begin(), uses.end());
  std::ranges::stable_sort(by_use, std::greater{}, &std::pair<char32_t, std::uint64_t>::second);
  constexpr std::size_t kMostTryBytes = 200;
  std::string letters;
  std::string signs = "'’";
  for (const auto& [c, count] : by_use) {
    if (c > 0xFFFF) continue;
    if (is_letter(c) && letters.size() < kMostTryBytes) append_code_point(letters, c);
    // With other punctuation in WORDCHARS, Hunspell would take it for part of the adjacent word.
    if (is_mark(c) || (c >= '0' && c <= '9') || has(std::u32string_view(U"-.·\u200C\u200D"), c))
      append_code_point(signs, c);
  }
  std::string text = "SET UTF-8\nICONV 1\nICONV ’ '\nWORDCHARS " + signs + "\n";
  if (uses[U'’'] > uses[U'\'']) text += "OCONV 1\nOCONV ' ’\n";
  if (!list.language.empty()) text += "LANG " + std::string(before(list.language, "-")) + "\n";
  return letters.empty() ? text : text + "TRY " + letters + "\n";
}

bool aspell_holds(const ListedWord& word, std::string_view language) {
  constexpr std::size_t kMostCharacters = 120;
  static const std::vector<TableRow> rows = read_table("aspell.tsv");
  if (count_characters(word.word) > kMostCharacters) return false;
  const auto row =
      std::ranges::find(rows, before(language, "-"), [](const TableRow& cells) { return cells[0]; });
  if (row == rows.end()) return is_in_alphabet(word.word, language);
  std::string text = straighten_apostrophes(word.word);
  for (const char sign : (*row)[2]) std::ranges::replace(text, sign, '\n');
  // These charsets also include ª, µ and º, and the Cyrillic and Greek ones include ASCII. Those letters are
  // not in the language's alphabet.
  const bool is_latin = (*row)[1] != "koi8-r" && (*row)[1] != "iso-8859-7";
  return fits_charset(text, (*row)[1]) && !contains(text, "ª") && !contains(text, "º") &&
         !contains(text, "µ") && (is_latin || std::ranges::none_of(text, is_alpha)) &&
         std::ranges::all_of(split(text, '\n'), is_letters_only);
}

void write_aspell(const WordList& list, Output& output) {
  output.write_line(fmt::format("personal_ws-1.1 {} {} utf-8",
                                list.language.empty() ? "en" : before(list.language, "-"),
                                list.words.size()));
  list.words.for_each([&](const ListedWord& word) { output.write_line(straighten_apostrophes(word.word)); });
}

bool cspell_holds(const ListedWord& word, std::string_view /*language*/) {
  return has_none_of(word, " #*+") && !has(std::string_view("!~"), word.word[0]);
}

bool aosp_holds(const ListedWord& word, std::string_view /*language*/) {
  constexpr std::size_t kMostCharacters = 47;
  return has_none_of(word, " ,=") && count_characters(word.word) <= kMostCharacters;
}

void write_aosp(const WordList& list, Output& output) {
  const std::string locale = list.language.empty() ? "und" : replace_all(list.language, "-", "_");
  output.write_line(
      fmt::format("dictionary=main:{0},locale={0},description=wikicrawl,date=0,version=1", locale));
  double most = 1;
  list.words.for_each(
      [&](const ListedWord& word) { most = std::max(most, static_cast<double>(word.count)); });
  list.words.for_each([&](const ListedWord& word) {
    const double share =
        word.count == 0 ? 0 : (most > 1 ? std::log(static_cast<double>(word.count)) / std::log(most) : 0.5);
    output.write_line(
        fmt::format(" word={},f={}", word.word, word.profane ? 0 : 1 + std::lround(254 * share)));
  });
}

void write_symspell(const WordList& list, Output& output) {
  // SymSpell ignores a word whose count is 0.
  list.words.for_each([&](const ListedWord& word) {
    output.write_line(fmt::format("{} {}", word.word, std::max<std::uint64_t>(word.count, 1)));
  });
}

void write_lexicon(const WordList& list, Output& output) {
  list.words.for_each([&](const ListedWord& word) {
    for (const std::string& ipa : word.ipa) output.write_line(word.word + "\t" + ipa);
  });
}

}  // namespace

const std::vector<WordFormat>& word_formats() {
  const auto single = [](const ListedWord& word, std::string_view) { return has_none_of(word, " "); };
  const auto spoken = [](const ListedWord& word, std::string_view) { return !word.ipa.empty(); };
  static const std::vector<WordFormat> formats{
      {"txt", ".txt", {}, write_txt},
      {"tsv", ".tsv", {}, write_tsv},
      {"csv", ".csv", {}, write_csv},
      {"jsonl", ".jsonl", {}, write_jsonl},
      {"hunspell",
       ".dic",
       {.no_misspellings = true, .can_hold = hunspell_holds},
       write_hunspell,
       ".aff",
       hunspell_affixes},
      {"aspell", ".pws", {.no_misspellings = true, .can_hold = aspell_holds}, write_aspell},
      {"cspell", ".txt", {.no_misspellings = true, .can_hold = cspell_holds}, write_txt},
      {"aosp", ".combined", {.no_misspellings = true, .profanity = true, .can_hold = aosp_holds}, write_aosp},
      {"symspell", ".txt", {.no_misspellings = true, .can_hold = single}, write_symspell},
      {"lexicon", ".tsv", {.ipa = true, .can_hold = spoken}, write_lexicon},
  };
  return formats;
}

}  // namespace wikicrawl
