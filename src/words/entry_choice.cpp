#include "words/entry_choice.h"

#include "words/word_list.h"

namespace wikicrawl {

EntryChoice::EntryChoice(const Snapshot& snapshot, WordOptions options)
    : options_(std::move(options)),
      language_(options_.lang),
      lexicon_(options_),
      source_{snapshot, language_, options_},
      filters_(source_, lexicon_, {}) {
  WordOptions with_forms = options_;
  with_forms.forms = options_.from == WordOptions::From::Headwords;
  with_forms.by_lemma =
      with_forms.forms && (options_.top || options_.min_count > 0 || options_.min_pages > 0);
  with_forms.sort = WordOptions::Sort::Bytes;
  WordList list = make_word_list(snapshot, with_forms);
  warnings = std::move(list.warnings);
  std::erase_if(warnings, [](const std::string& warning) { return contains(warning, "lacks the forms"); });
  Sorter words;
  list.words.for_each([&](const ListedWord& word) { words.add(straighten_apostrophes(word.word), "+"); });
  words_ = DiskMap(words);
  if (filters_.reads_senses()) lexicon_.read(snapshot, language_);
  if (options_.no_offensive) unwanted_ |= Lexicon::kMaybeProfane;
  if (!options_.exclude_labels.empty()) unwanted_ |= Lexicon::kMaybeExcluded;
}

void EntryChoice::remove_senses(Entry& entry) const {
  std::vector<Sense> kept;
  std::vector<std::optional<std::int64_t>> new_places;
  for (Sense& sense : entry.senses) {
    unsigned marks =
        lexicon_.marks_of_labels(sense.labels, entry.lang_code) | (sense.may_lack_labels ? unwanted_ : 0U);
    for (const std::string& lemma : sense.form_of) marks |= lexicon_.marks_of_word(lemma, entry.lang_code);
    const bool has_lost_parent = sense.parent && !new_places.at(static_cast<std::size_t>(*sense.parent));
    if ((marks & unwanted_) != 0 || has_lost_parent) {
      new_places.emplace_back();
      std::erase_if(entry.relations, [&](const Relation& each) { return has(sense.relations, each); });
      continue;
    }
    if (sense.parent) sense.parent = new_places[static_cast<std::size_t>(*sense.parent)];
    new_places.emplace_back(std::ssize(kept));
    kept.push_back(std::move(sense));
  }
  entry.senses = std::move(kept);
}

bool EntryChoice::keep(Entry& entry) const {
  if (!has_word(entry.word) || filters_.passed_by(entry) < EntryFilters::kAll) return false;
  Strings lost;
  std::ranges::copy_if(entry.forms, std::back_inserter(lost),
                       [&](const std::string& form) { return !has_word(form); });
  std::erase_if(entry.forms, [&](const std::string& form) { return has(lost, form); });
  std::erase_if(entry.inflections, [&](const Inflection& each) { return has(lost, each.form); });
  if (unwanted_ == 0 || entry.senses.empty()) return true;
  remove_senses(entry);
  const auto is_unwanted = [&](const Relation& each) {
    return (lexicon_.marks_of_word(each.word, entry.lang_code) & unwanted_) != 0;
  };
  std::erase_if(entry.relations, is_unwanted);
  for (Sense& sense : entry.senses) std::erase_if(sense.relations, is_unwanted);
  return !entry.senses.empty();
}

}  // namespace wikicrawl
