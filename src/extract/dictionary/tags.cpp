#include "extract/dictionary/tags.h"

#include "base/error.h"
#include "base/tables.h"
#include "text/unicode.h"
#include "wikicrawl/search.h"

namespace wikicrawl {

namespace {

struct Vocabulary {
  Vocabulary() {
    for (const TableRow& row : rows) {
      if (row[0] != "-") names.emplace_back(row[1]);
    }
    std::ranges::sort(names);
    for (const TableRow& row : rows) {
      if (row[0] == "-") continue;
      add_once(category_names, row[0]);
      categories.resize(category_names.size());
      categories.back().set(static_cast<std::size_t>(std::ranges::find(names, row[1]) - names.begin()));
    }
  }

  std::vector<TableRow> rows = read_table("tags.tsv");
  Strings names;
  Strings category_names;
  std::vector<TagSet> categories;
};

const Vocabulary& vocabulary() {
  static const Vocabulary known;
  return known;
}

/// Splits a text into words. Scripts without spaces give a word for each character.
std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  bool is_in_word = false;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t start = offset;
    const char32_t c = next_code_point(text, offset);
    const bool stands_alone = c > 0x7F && is_written_without_spaces(c);
    const bool is_part = c > 0x7F ? is_letter(c) || is_mark(c) : is_alnum(text[start]);
    if (is_part && (!is_in_word || stands_alone)) words.push_back(text.substr(start, 0));
    if (is_part) words.back() = {words.back().begin(), text.begin() + offset};
    is_in_word = is_part && !stands_alone;
  }
  return words;
}

}  // namespace

TagSet tags_named(std::string_view names) {
  const Strings& known = vocabulary().names;
  TagSet tags;
  for (const std::string_view name : tokens(names == "-" ? "" : names, " ")) {
    const auto found = std::lower_bound(known.begin(), known.end(), name);
    if (found == known.end() || *found != name) fail(fmt::format("a table names the unknown tag '{}'", name));
    tags.set(static_cast<std::size_t>(found - known.begin()));
  }
  return tags;
}

TagSet tags_of_categories(std::string_view names) {
  const Strings& known = vocabulary().category_names;
  TagSet tags;
  for (const std::string_view name : tokens(names, " "))
    tags |=
        vocabulary().categories.at(static_cast<std::size_t>(std::ranges::find(known, name) - known.begin()));
  return tags;
}

std::span<const TagSet> tag_categories() { return vocabulary().categories; }

Strings names_of(const TagSet& tags) {
  const Strings& known = vocabulary().names;
  Strings names;
  for (std::size_t i = 0, count = tags.count(); names.size() < count; ++i) {
    if (tags[i]) names.push_back(known[i]);
  }
  return names;
}

Strings tags_in_reading_order() {
  // The other categories follow, in the order of the table.
  Strings categories{"degree", "declension", "definiteness",    "person", "case",
                     "gender", "animacy",    "number",          "tense",  "relative-tense",
                     "aspect", "voice",      "participle-kind", "mood"};
  for (const std::string& category : vocabulary().category_names) add_once(categories, category);
  Strings names;
  for (const std::string& category : categories) {
    for (const TableRow& row : vocabulary().rows) {
      if (row[0] == category) names.emplace_back(row[1]);
    }
  }
  return names;
}

void fill_in(TagSet& tags, const TagSet& more) {
  if ((more & ~tags).none()) return;
  for (const TagSet& category : tag_categories()) {
    if ((tags & category).none()) tags |= more & category;
  }
}

const TagSet* helper_word(std::string_view word, std::string_view language) {
  static const auto by_language = [] {
    StringMap<StringMap<TagSet>> all;
    for (const TableRow& row : read_table("helper_words.tsv")) {
      for (const std::string_view code : split(row[0], ',')) {
        for (const std::string_view each : tokens(row[2], " "))
          all[std::string(code)].emplace(each, tags_named(row[1]));
      }
    }
    return all;
  }();
  const auto words = by_language.find(language);
  if (words == by_language.end()) return nullptr;
  const auto found = words->second.find(word);
  return found == words->second.end() ? nullptr : &found->second;
}

GrammarWords::GrammarWords() {
  for (const TableRow& row : vocabulary().rows) {
    for (const std::string_view phrase : std::span(row).subspan(row[0] == "-" ? 2 : 1))
      add(phrase, tags_named(row[1]));
  }
}

void GrammarWords::add(std::string_view phrase, const TagSet& tags) {
  const std::string folded = fold_case(phrase);
  std::string key;
  for (const std::string_view word : words_of(folded))
    phrases_.try_emplace(key.append(key.empty() ? "" : " ").append(word));
  phrases_[key] = {tags, true};
}

GrammarReading GrammarWords::read(std::string_view text, std::string_view language) const {
  constexpr std::size_t kLongestText = 400;
  if (text.size() > kLongestText) return {.unknown_words = 1};
  static const TagSet number = tags_of_categories("number");
  const std::string folded = fold_case(text);
  const std::vector<std::string_view> words = words_of(folded);
  GrammarReading reading;
  for (std::size_t first = 0, next = 1; first < words.size(); first = next++) {
    const TagSet* const pronoun = helper_word(words[first], language);
    const TagSet* tags = pronoun;
    std::string key;
    for (std::size_t last = first; last < words.size(); ++last) {
      // "past (perfect)" is no past perfect.
      if (last > first && has(std::string_view(words[last - 1].end(), words[last].begin()), '(')) break;
      const auto found = phrases_.find(key.append(last == first ? "" : " ").append(words[last]));
      if (found == phrases_.end()) break;
      if (!found->second.is_whole || (last == first && tags != nullptr && tags->any())) continue;
      tags = &found->second.tags;
      next = last + 1;
    }
    // In "er, sie, es" the first pronoun tells the number.
    if (tags != nullptr)
      reading.tags |= tags == pronoun && (reading.tags & number).any() ? *tags & ~number : *tags;
    if (tags != nullptr) reading.known_words += static_cast<unsigned>(next - first);
    if (tags == nullptr && !std::ranges::all_of(words[first], is_digit)) ++reading.unknown_words;
  }
  return reading;
}

}  // namespace wikicrawl
