#include "words/formats.h"

#include <fmt/format.h>

#include <cmath>

#include "base/json_writer.h"
#include "base/tables.h"
#include "text/charset.h"
#include "text/scripts.h"
#include "text/unicode.h"
#include "text/word_breaker.h"
#include "words/hunspell/dictionary.h"

namespace wikicrawl {
namespace {

bool has_none_of(const ListedWord& word, std::string_view signs) {
  return word.word.find_first_of(signs) == std::string::npos;
}

void write_txt(const WordList& list, Output& output) {
  list.words.for_each([&](const ListedWord& word) { output.write_line(word.word); });
}

/// Returns the columns after the word, each after a separator.
std::string figures_of(const WordList& list, const ListedWord& word, char separator) {
  const std::string counts = fmt::format("{0}{1}{0}{2}", separator, word.count, word.pages);
  return list.has_zipf ? fmt::format("{}{}{:.2f}", counts, separator, list.zipf_of(word)) : counts;
}

void write_tsv(const WordList& list, Output& output) {
  if (list.has_header) output.write_line(list.has_zipf ? "word\tcount\tpages\tzipf" : "word\tcount\tpages");
  list.words.for_each(
      [&](const ListedWord& word) { output.write_line(word.word + figures_of(list, word, '\t')); });
}

void write_csv(const WordList& list, Output& output) {
  output.write_line(list.has_zipf ? "word,count,pages,zipf" : "word,count,pages");
  list.words.for_each([&](const ListedWord& word) {
    // A spreadsheet would run these as a formula.
    std::string cell = has(std::string_view("=+-@"), word.word[0]) ? "'" + word.word : word.word;
    if (!has_none_of(word, "\",;")) cell = "\"" + replace_all(cell, "\"", "\"\"") + "\"";
    output.write_line(cell + figures_of(list, word, ','));
  });
}

void write_jsonl(const WordList& list, Output& output) {
  list.words.for_each([&](const ListedWord& word) {
    Json json = Json::object();
    json.set("word", word.word).set("count", word.count).set("pages", word.pages);
    if (list.has_zipf) json.set("zipf", list.zipf_of(word));
    output.write_line(json.compact());
  });
}

const TableRow* aspell_row(std::string_view language) {
  static const std::vector<TableRow> rows = read_table("aspell.tsv");
  const auto row =
      std::ranges::find(rows, before(language, "-"), [](const TableRow& cells) { return cells[0]; });
  return row == rows.end() ? nullptr : &*row;
}

bool aspell_holds(const ListedWord& word, std::string_view language) {
  constexpr std::size_t kMostCharacters = 120;
  if (count_characters(word.word) > kMostCharacters) return false;
  const TableRow* row = aspell_row(language);
  if (row == nullptr) return is_in_alphabet(word.word, language);
  std::string text = straighten_apostrophes(word.word);
  for (const char sign : (*row)[2]) std::ranges::replace(text, sign, '\n');
  // These charsets also include ª, µ and º, and the Cyrillic and Greek ones include ASCII. Those letters are
  // not in the language's alphabet.
  const bool is_latin = (*row)[1] != "koi8-r" && (*row)[1] != "iso-8859-7";
  return fits_charset(text, (*row)[1]) && !contains(text, "ª") && !contains(text, "º") &&
         !contains(text, "µ") && (is_latin || std::ranges::none_of(text, is_alpha)) &&
         std::ranges::all_of(split(text, '\n'), is_letters_only);
}

/// Aspell knows some languages only with their region.
std::string aspell_language(const WordList& list) {
  const TableRow* row = aspell_row(list.language);
  if (row == nullptr || row->size() <= 3)
    return list.language.empty() ? "en" : std::string(before(list.language, "-"));
  const std::string variety = Variety(list.variety).tag_in(before(list.language, "-"));
  const std::string wanted = replace_all(variety.empty() ? list.language : variety, "-", "_");
  const auto named = std::find_if(row->begin() + 3, row->end(),
                                  [&](std::string_view name) { return equals_ignoring_case(name, wanted); });
  return std::string(named != row->end() ? *named : (*row)[3]);
}

void write_aspell(const WordList& list, Output& output) {
  output.write_line(fmt::format("personal_ws-1.1 {} {} utf-8", aspell_language(list), list.words.size()));
  list.words.for_each([&](const ListedWord& word) { output.write_line(straighten_apostrophes(word.word)); });
}

bool cspell_holds(const ListedWord& word, std::string_view /*language*/) {
  return has_none_of(word, " #*+") && !has(std::string_view("!~"), word.word[0]);
}

bool aosp_holds(const ListedWord& word, std::string_view /*language*/) {
  constexpr std::size_t kMostCharacters = 47;
  return has_none_of(word, " ,=") && count_characters(word.word) <= kMostCharacters;
}

/// From 1 to 255, on a log scale.
long aosp_frequency(std::uint64_t count, std::uint64_t most) {
  if (count == 0) return 1;
  const double share =
      most > 1 ? std::log(static_cast<double>(count)) / std::log(static_cast<double>(most)) : 0.5;
  return 1 + std::lround(254 * share);
}

void write_aosp(const WordList& list, Output& output) {
  const std::string locale = list.language.empty() ? "und" : replace_all(list.language, "-", "_");
  // The keyboard ignores a main dictionary of a lower version.
  output.write_line(
      fmt::format("dictionary=main:{0},locale={0},description=wikicrawl,date=0,version=18", locale));
  std::uint64_t most = 1;
  list.words.for_each([&](const ListedWord& word) { most = std::max(most, word.count); });
  std::uint64_t most_of_a_pair = 1;
  for (const auto& [word, followers] : list.followers)
    most_of_a_pair = std::max(most_of_a_pair, followers[0].count);
  list.words.for_each([&](const ListedWord& word) {
    output.write_line(word.profane
                          ? fmt::format(" word={},f=0,possibly_offensive=true", word.word)
                          : fmt::format(" word={},f={}", word.word, aosp_frequency(word.count, most)));
    const auto followers = list.followers.find(word.word);
    if (followers == list.followers.end()) return;
    for (const Follower& next : followers->second)
      output.write_line(
          fmt::format("  bigram={},f={}", next.word, aosp_frequency(next.count, most_of_a_pair)));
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
       {.no_misspellings = true, .profanity = true, .paradigms = true, .can_hold = hunspell_holds},
       write_flat_hunspell,
       ".aff",
       write_hunspell},
      {"aspell", ".pws", {.no_misspellings = true, .can_hold = aspell_holds}, write_aspell},
      {"cspell", ".txt", {.no_misspellings = true, .can_hold = cspell_holds}, write_txt},
      {"aosp", ".combined", {.no_misspellings = true, .profanity = true, .can_hold = aosp_holds}, write_aosp},
      {"symspell", ".txt", {.no_misspellings = true, .can_hold = single}, write_symspell},
      {"lexicon", ".tsv", {.ipa = true, .can_hold = spoken}, write_lexicon},
  };
  return formats;
}

}  // namespace wikicrawl
