#include "words/entry_filters.h"

#include <array>
#include <bit>

namespace wikicrawl {
namespace {

/// From the fourth on, they are in the order of the Lexicon's marks.
constexpr std::array<const char*, EntryFilters::kAll> kEntryFilterNames{
    "--lang",          "--pos",     "--lemmas",
    "--exclude-label", "--variety", "leaving out misspellings",
    "--no-offensive",  "--label",   "--exclude-label",
    "--no-offensive"};

std::size_t passed_with(unsigned unwanted_marks) {
  return unwanted_marks == 0 ? EntryFilters::kAll
                             : 3 + static_cast<std::size_t>(std::countr_zero(unwanted_marks));
}

}  // namespace

const char* EntryFilters::name_of(std::size_t filter) { return kEntryFilterNames.at(filter); }

EntryFilters::EntryFilters(const WordSource& source, const Lexicon& lexicon, const ListNeeds& needs)
    : source_(source),
      lexicon_(lexicon),
      unwanted_marks_(
          (source.options.exclude_labels.empty() ? 0U : Lexicon::kExcludedLabel | Lexicon::kMaybeExcluded) |
          (source.options.variety.empty() ? 0U : Lexicon::kOtherRegion) |
          (needs.no_misspellings ? Lexicon::kMisspelling : 0U) |
          (source.options.no_offensive ? Lexicon::kProfane | Lexicon::kMaybeProfane : 0U) |
          (source.options.labels.empty() ? 0U : Lexicon::kWantedLabel)) {
  for (const std::string& name : source.options.pos)
    parts_of_speech_.push_back(replace_all(replace_all(ascii_lower(trim(name)), " ", "-"), "_", "-"));
}

std::size_t EntryFilters::passed_by(const Headword& headword) const {
  if (!source_.language.matches(headword.lang_code, headword.lang)) return 0;
  if (!parts_of_speech_.empty() && !has(parts_of_speech_, headword.pos)) return 1;
  return source_.options.lemmas && !headword.lemma ? 2 : kAll;
}

std::size_t EntryFilters::passed_by(const Entry& entry) const {
  // With --forms, an entry that says it is a form counts even where no table lists it.
  const bool wanted_as_form = source_.options.forms && std::ranges::any_of(entry.senses, &Sense::inflected);
  const std::size_t as_headword =
      passed_by(Headword{entry.word, entry.lang, entry.lang_code, entry.pos, entry.lemma || wanted_as_form});
  if (as_headword < kAll || !reads_senses()) return as_headword;

  const unsigned of_word = lexicon_.marks_of_word(entry.word, entry.lang_code);
  const unsigned lacks_label = ~of_word & Lexicon::kWantedLabel & unwanted_marks_;
  if (entry.senses.empty())
    return passed_with(lacks_label |
                       (of_word & unwanted_marks_ & (Lexicon::kMaybeExcluded | Lexicon::kMaybeProfane)));
  std::size_t passed = 0;
  for (const Sense& sense : entry.senses) {
    const unsigned marks = (lexicon_.marks_of(sense, entry) & ~unsigned{Lexicon::kWantedLabel}) | lacks_label;
    passed = std::max(passed, passed_with(marks & unwanted_marks_));
  }
  return passed;
}

unsigned EntryFilters::marks_of_form(const std::string& form, const Entry& entry) const {
  const auto labelled = std::ranges::find(entry.labelled_forms, form, &LabelledForm::form);
  const unsigned marks = lexicon_.marks_of_word(form, entry.lang_code);
  return labelled == entry.labelled_forms.end()
             ? marks
             : marks | lexicon_.marks_of_labels(labelled->labels, entry.lang_code);
}

std::size_t EntryFilters::passed_by_form(unsigned marks) const {
  return passed_with(marks & unwanted_marks_ & ~unsigned{Lexicon::kWantedLabel});
}

}  // namespace wikicrawl
