#include "exporting/stardict/writer.h"

#include <fmt/format.h>

#include "base/strings.h"

namespace wikicrawl {
namespace {

/// Sorts as StarDict does: without regard to ASCII case, then by bytes.
std::string key_of(std::string_view word) { return ascii_lower(word).append(1, '\0').append(word); }
std::string_view word_of(std::string_view key) { return key.substr(key.find('\0') + 1); }

bool fits_index(std::string_view word) { return !word.empty() && word.size() < 256; }

/// What is known of a word. Its first byte says which.
enum Note : char {
  kOwnText = 'A',       ///< An entry with a meaning of its own.
  kBorrowedText = 'B',  ///< That of the word which it is a variant of.
  kFormText = 'C',      ///< An entry that only says what the word is a form of.
  kHasForm = 'F',
  kFormOf =
      'L',  ///< Where its lemma's text starts and how long it is, in 8 bytes each, then the lemma's key.
  kHasVariant = 'V',
};

std::string note(Note kind, std::string_view text) { return std::string(1, kind).append(text); }

std::string text_of(const std::vector<std::string_view>& notes, std::initializer_list<Note> kinds) {
  std::string text;
  for (const Note kind : kinds) {
    for (const std::string_view each : notes) text += each[0] == kind ? each.substr(1) : "";
  }
  return text;
}

}  // namespace

void StarDictWriter::add(std::string_view word, std::string_view html, bool is_form) {
  if (fits_index(word)) added_.add(key_of(word), note(is_form ? kFormText : kOwnText, html));
}

void StarDictWriter::add_form(std::string_view word, std::string_view form) {
  if (form != word && fits_index(form)) added_.add(key_of(word), note(kHasForm, form));
}

void StarDictWriter::add_variant(std::string_view word, std::string_view variant) {
  if (variant != word && fits_index(variant)) added_.add(key_of(word), note(kHasVariant, variant));
}

std::string StarDictWriter::write() {
  added_.for_each_group([&](std::string_view key, const Notes& notes) { pass_to_variants(key, notes); });
  lemmas_.for_each_group([&](std::string_view key, const Notes& notes) { pass_to_forms(key, notes); });
  // sdcv stops at a synonym in any letter case, so "wales" as one would hide "Wales".
  std::vector<std::pair<std::string, Strings>> same_letters;
  const auto write_words = [&] {
    for (const auto& [key, notes] : same_letters)
      write_word(key, {notes.begin(), notes.end()}, same_letters.size() == 1);
    same_letters.clear();
  };
  words_.for_each_group([&](std::string_view key, const Notes& notes) {
    if (!same_letters.empty() && !equals_ignoring_case(word_of(key), word_of(same_letters[0].first)))
      write_words();
    same_letters.emplace_back(key, Strings(notes.begin(), notes.end()));
  });
  write_words();
  Sorter synonyms;
  // Each lemma's number was added under its key, and its forms under a key just after that.
  std::string number;
  numbers_.for_each([&](std::string_view key, std::string_view value) {
    if (key.ends_with('\0')) return synonyms.add(value, number);
    number = value;
  });
  synonyms.for_each([&](std::string_view key, std::string_view lemma) {
    synonyms_.write(std::string(word_of(key)).append(1, '\0').append(lemma));
  });
  dictzip_.finish(articles_);
  for (Output* file : {&index_, &articles_, &synonyms_}) file->sync();
  return fmt::format("wordcount={}\nsynwordcount={}\nidxfilesize={}\n", count_, synonyms.size(), index_size_);
}

void StarDictWriter::finish() {
  for (Output* file : {&index_, &articles_, &synonyms_}) file->finish();
}

void StarDictWriter::pass_to_variants(std::string_view key, const Notes& notes) {
  const std::string text = text_of(notes, {kOwnText});
  Notes variants;
  for (const std::string_view each : notes)
    each[0] == kHasVariant ? variants.push_back(each.substr(1)) : lemmas_.add(key, each);
  for (const std::string_view variant : text.empty() ? Notes{} : without_repeats(variants))
    lemmas_.add(key_of(variant), note(kBorrowedText, text));
}

void StarDictWriter::pass_to_forms(std::string_view key, const Notes& notes) {
  for (const std::string_view each : notes) {
    if (each[0] != kHasForm) words_.add(key, each);
  }
  const std::string text = text_of(notes, {kOwnText, kBorrowedText});
  if (text.empty()) return;
  const std::string lemma =
      note(kFormOf, number_key(lemma_texts_.size()) + number_key(text.size()).append(key));
  lemma_texts_.append(text);
  for (const std::string_view each : without_repeats(notes)) {
    if (each[0] == kHasForm) words_.add(key_of(each.substr(1)), lemma);
  }
}

void StarDictWriter::write_word(std::string_view key, const Notes& notes, bool may_be_synonym) {
  const auto is_lemma = [](std::string_view each) { return each[0] == kFormOf; };
  std::string text = text_of(notes, {kOwnText, kBorrowedText});
  if (may_be_synonym && text.empty() && std::ranges::count_if(notes, is_lemma) == 1) {
    numbers_.add(std::string(std::ranges::find_if(notes, is_lemma)->substr(17)).append(1, '\0'), key);
    return;
  }
  text += text_of(notes, {kFormText});
  for (const std::string_view each : notes) {
    if (is_lemma(each))
      text += lemma_texts_.content().substr(read_number(each.substr(1, 8)), read_number(each.substr(9, 8)));
  }
  const std::string_view article = trim(text);
  const std::string item = std::string(word_of(key)).append(1, '\0') + number_key(articles_size_, 4) +
                           number_key(article.size(), 4);
  index_.write(item);
  index_size_ += item.size();
  dictzip_.write(article);
  articles_size_ += article.size();
  numbers_.add(key, number_key(count_++, 4));
}

}  // namespace wikicrawl
