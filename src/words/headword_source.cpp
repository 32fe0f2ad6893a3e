#include <array>

#include "base/error.h"
#include "corpus/dictionary.h"
#include "extract/dictionary/edition.h"
#include "store/record_format.h"
#include "words/sources.h"

namespace wikicrawl {
namespace {

/// The filters on entries, in the order in which they are applied.
constexpr std::array<const char*, 8> kStages{"--lang",          "--pos",     "--lemmas",
                                             "--exclude-label", "--variety", "leaving out misspellings",
                                             "--no-offensive",  "--label"};

class HeadwordCounter {
 public:
  HeadwordCounter(const WordSource& source, const Lexicon& lexicon, const ListNeeds& needs, Tally& tally)
      : source_(source),
        lexicon_(lexicon),
        needs_(needs),
        tally_(tally),
        census_(source.snapshot),
        variety_(source.options.variety) {
    if (source.options.forms) dictionary_.emplace(source.snapshot);
    for (const std::string& name : source.options.pos)
      wanted_pos_.push_back(replace_all(replace_all(ascii_lower(trim(name)), " ", "-"), "_", "-"));
  }

  void add_page(const PageHead& head) {
    const ListOptions& options = source_.options;
    const bool needs_whole_entries = options.forms || unwanted_marks() != 0 || needs_.ipa || needs_.profanity;
    bool any_is_wanted = false;
    census_.add(head);
    for_each_headword(head, [&](const Headword& headword) {
      survey_.note_language(headword.lang);
      if (!pos_seen_.contains(headword.pos)) pos_seen_.emplace(headword.pos);
      const std::size_t passed = stages_passed(headword, false);
      any_is_wanted |= passed >= 2;
      if (!needs_whole_entries || passed < 2) furthest_ = std::max(furthest_, passed);
      if (!needs_whole_entries && passed == kStages.size())
        tally_.add(headword.word, headword.lang_code, head.id);
    });
    if (!needs_whole_entries || !any_is_wanted) return;
    std::vector<DictionaryEntry> entries = source_.snapshot.brief_entries(head);
    if (dictionary_) dictionary_->add_supplements(head, entries);
    for (const DictionaryEntry& entry : entries) {
      const std::size_t passed = stages_passed(entry);
      furthest_ = std::max(furthest_, passed);
      if (passed == kStages.size()) add_entry(entry, head.id);
    }
  }

  Survey finish() && {
    Strings known = part_of_speech_names();
    known.insert(known.end(), pos_seen_.begin(), pos_seen_.end());
    for (const std::string& name : wanted_pos_) {
      if (has(known, name)) continue;
      fail_usage(
          "--pos '{}' is not a part of speech.{} The commonest are noun, verb, adjective, adverb and "
          "proper-noun.",
          name, did_you_mean(name, known));
    }
    if (!pos_seen_.empty() && furthest_ < kStages.size()) survey_.emptied_by = kStages.at(furthest_);
    survey_.census = census_.total();
    return std::move(survey_);
  }

 private:
  /// Applies only the filters that need no senses.
  [[nodiscard]] std::size_t stages_passed(const Headword& headword, bool wanted_as_form) const {
    if (!source_.language.matches(headword.lang_code, headword.lang)) return 0;
    if (!wanted_pos_.empty() && !has(wanted_pos_, headword.pos)) return 1;
    return source_.options.lemmas && !headword.lemma && !wanted_as_form ? 2 : kStages.size();
  }

  [[nodiscard]] std::size_t stages_passed(const DictionaryEntry& entry) const {
    // With --forms, an entry that says it is a form counts even where no table lists it.
    const bool wanted_as_form =
        source_.options.forms && std::ranges::any_of(entry.senses, &WordSense::inflected);
    const std::size_t as_headword =
        stages_passed({entry.word, entry.lang, entry.lang_code, entry.pos, entry.lemma}, wanted_as_form);
    if (as_headword < kStages.size() || unwanted_marks() == 0) return as_headword;

    const unsigned lacks_label = ~unsigned{lexicon_.marks_of_word(entry.word, entry.lang_code)} &
                                 Lexicon::kWantedLabel & unwanted_marks();
    if (entry.senses.empty()) return lacks_label == 0 ? kStages.size() : kStages.size() - 1;
    std::size_t passed = 0;
    for (const WordSense& sense : entry.senses) {
      const unsigned marks =
          ((lexicon_.marks_of(sense, entry) & ~unsigned{Lexicon::kWantedLabel}) | lacks_label) &
          unwanted_marks();
      passed = std::max(passed,
                        marks == 0 ? kStages.size() : 3 + static_cast<std::size_t>(std::countr_zero(marks)));
    }
    return passed;
  }

  /// Here kWantedLabel stands for its lack.
  [[nodiscard]] unsigned unwanted_marks() const {
    return (source_.options.exclude_labels.empty() ? 0U : Lexicon::kExcludedLabel) |
           (source_.options.variety.empty() ? 0U : Lexicon::kOtherRegion) |
           (needs_.no_misspellings ? Lexicon::kMisspelling : 0U) |
           (source_.options.no_offensive ? Lexicon::kProfane : 0U) |
           (source_.options.labels.empty() ? 0U : Lexicon::kWantedLabel);
  }

  void add_entry(const DictionaryEntry& entry, UrlId page) {
    tally_.add(entry.word, entry.lang_code, page);
    if (needs_.ipa) tally_.add_ipa(entry.word, entry.lang_code, variety_.pronunciations_of(entry));
    const bool profane = needs_.profanity && !entry.senses.empty() &&
                         std::ranges::all_of(entry.senses, [&](const WordSense& sense) {
                           return (lexicon_.marks_of(sense, entry) & Lexicon::kProfane) != 0;
                         });
    if (needs_.profanity) tally_.note_profanity(entry.word, entry.lang_code, profane);
    if (needs_.paradigms) note_paradigm(entry);
    if (!source_.options.forms) return;
    for (const std::string& form : entry.forms) {
      const auto labelled = std::ranges::find(entry.labelled_forms, form, &FormLabels::form);
      unsigned marks = lexicon_.marks_of_word(form, entry.lang_code);
      if (labelled != entry.labelled_forms.end())
        marks |= lexicon_.marks_of_labels(labelled->labels, entry.lang_code);
      if ((marks & unwanted_marks() & ~unsigned{Lexicon::kWantedLabel}) != 0) continue;
      tally_.add(form, entry.lang_code, page);
      if (needs_.profanity)
        tally_.note_profanity(form, entry.lang_code, profane || (marks & Lexicon::kProfane) != 0);
    }
  }

  void note_paradigm(const DictionaryEntry& entry) {
    const bool is_noun = entry.pos == "noun" || entry.pos == "proper-noun";
    bool is_form = false;
    for (const WordSense& sense : entry.senses) {
      for (const std::string& lemma : sense.inflected ? sense.form_of : Strings{}) {
        tally_.note_lemma(entry.word, entry.lang_code, lemma, is_noun);
        is_form = true;
      }
    }
    if (!is_form) tally_.note_lemma(entry.word, entry.lang_code, entry.word, is_noun);
    for (const std::string& form : entry.forms) tally_.note_lemma(form, entry.lang_code, entry.word, is_noun);
  }

  const WordSource& source_;
  const Lexicon& lexicon_;
  const ListNeeds& needs_;
  Tally& tally_;
  EntryCensus census_;
  Variety variety_;
  std::optional<Dictionary> dictionary_;
  Strings wanted_pos_;
  StringSet pos_seen_;
  std::size_t furthest_ = 0;
  Survey survey_;
};

}  // namespace

Survey count_headwords(const WordSource& source, const Lexicon& lexicon, const ListNeeds& needs,
                       Tally& tally) {
  HeadwordCounter counter(source, lexicon, needs, tally);
  const auto add_page = [&](const PageHead& head) { counter.add_page(head); };
  // Page order affects only the order of a word's pronunciations.
  needs.ipa ? source.snapshot.for_each_page(add_page) : source.snapshot.scan_pages(add_page);
  return std::move(counter).finish();
}

}  // namespace wikicrawl
