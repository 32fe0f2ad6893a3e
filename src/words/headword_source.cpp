#include "base/error.h"
#include "corpus/dictionary.h"
#include "extract/dictionary/edition.h"
#include "store/record_format.h"
#include "words/entry_filters.h"

namespace wikicrawl {
namespace {

class HeadwordCounter {
 public:
  HeadwordCounter(const WordSource& source, const Lexicon& lexicon, const ListNeeds& needs, Tally& tally)
      : source_(source),
        lexicon_(lexicon),
        needs_(needs),
        tally_(tally),
        filters_(source, lexicon, needs),
        census_(source.snapshot),
        variety_(source.options.variety) {
    if (source.options.forms) dictionary_.emplace(source.snapshot);
  }

  void add_page(const PageHead& head) {
    const WordOptions& options = source_.options;
    const bool needs_whole_entries =
        options.forms || filters_.reads_senses() || needs_.ipa || needs_.profanity;
    bool any_is_wanted = false;
    census_.add(head);
    for_each_headword(head, [&](const Headword& headword) {
      survey_.note_language(headword.lang);
      if (!pos_seen_.contains(headword.pos)) pos_seen_.emplace(headword.pos);
      const std::size_t passed = filters_.passed_by(headword);
      any_is_wanted |= passed >= 2;
      if (!needs_whole_entries || passed < 2)
        note_removal(headword.word, headword.lang_code, passed, head.id);
      if (!needs_whole_entries || passed < 2) furthest_ = std::max(furthest_, passed);
      if (!needs_whole_entries && passed == EntryFilters::kAll)
        tally_.add(headword.word, headword.lang_code, head.id);
    });
    if (!needs_whole_entries || !any_is_wanted) return;
    std::vector<Entry> entries = source_.snapshot.brief_entries(head);
    if (dictionary_) dictionary_->add_supplements(head, entries);
    for (const Entry& entry : entries) {
      const std::size_t passed = filters_.passed_by(entry);
      furthest_ = std::max(furthest_, passed);
      if (passed == EntryFilters::kAll) add_entry(entry, head.id);
      if (passed >= 2) note_removal(entry.word, entry.lang_code, passed, head.id);
      if (EntryFilters::fails_closed(passed)) ++survey_.entries_without_labels;
    }
  }

  Survey finish() && {
    Strings known = part_of_speech_names();
    known.insert(known.end(), pos_seen_.begin(), pos_seen_.end());
    for (const std::string& name : filters_.parts_of_speech()) {
      if (has(known, name)) continue;
      fail_option("pos", fmt::format("'{}' is not a part of speech", name),
                  fmt::format("{}The commonest are noun, verb, adjective, adverb and proper-noun.",
                              did_you_mean(name, known)));
    }
    if (!pos_seen_.empty() && furthest_ < EntryFilters::kAll)
      survey_.emptied_by = EntryFilters::name_of(furthest_);
    survey_.census = census_.total();
    return std::move(survey_);
  }

 private:
  void note_removal(std::string_view word, std::string_view language, std::size_t passed, UrlId page) {
    const bool is_of_the_language = passed > 0;
    if (source_.removed != nullptr && is_of_the_language && passed < EntryFilters::kAll &&
        !EntryFilters::fails_closed(passed))
      source_.removed->add(tally_.key_of(word, language), EntryFilters::name_of(passed), page);
  }

  void add_entry(const Entry& entry, UrlId page) {
    tally_.add(entry.word, entry.lang_code, page);
    if (needs_.ipa) tally_.add_ipa(entry.word, entry.lang_code, variety_.pronunciations_of(entry));
    const bool profane = needs_.profanity && !entry.senses.empty() &&
                         std::ranges::all_of(entry.senses, [&](const Sense& sense) {
                           return (lexicon_.marks_of(sense, entry) & Lexicon::kMaybeProfane) != 0;
                         });
    if (needs_.profanity) tally_.note_profanity(entry.word, entry.lang_code, profane);
    if (needs_.paradigms) note_paradigm(entry);
    if (!source_.options.forms) return;
    for (const std::string& form : entry.forms) {
      const unsigned marks = filters_.marks_of_form(form, entry);
      const std::size_t passed = filters_.passed_by_form(marks);
      note_removal(form, entry.lang_code, passed, page);
      if (passed < EntryFilters::kAll) continue;
      tally_.add(form, entry.lang_code, page);
      if (needs_.profanity)
        tally_.note_profanity(form, entry.lang_code, profane || (marks & Lexicon::kMaybeProfane) != 0);
    }
  }

  void note_paradigm(const Entry& entry) {
    const bool is_noun = entry.pos == "noun" || entry.pos == "proper-noun";
    bool is_form = false;
    for (const Sense& sense : entry.senses) {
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
  EntryFilters filters_;
  EntryCensus census_;
  Variety variety_;
  std::optional<Dictionary> dictionary_;
  StringSet pos_seen_;
  std::size_t furthest_ = 0;
  Survey survey_;
};

}  // namespace

Survey count_headwords(const WordSource& source, const Lexicon& lexicon, const ListNeeds& needs,
                       Tally& tally) {
  HeadwordCounter counter(source, lexicon, needs, tally);
  const auto add_page = [&](const PageHead& head) {
    if (source.has(head)) counter.add_page(head);
  };
  // Page order affects only the order of a word's pronunciations.
  needs.ipa ? source.snapshot.for_each_page(add_page) : source.snapshot.scan_pages(add_page);
  return std::move(counter).finish();
}

void trace_headword(const WordSource& source, const Lexicon& lexicon, const ListNeeds& needs,
                    const Tally& tally, Verdict& verdict) {
  const EntryFilters filters(source, lexicon, needs);
  const Dictionary dictionary(source.snapshot);
  // Of several ways into the list, the one that gets furthest tells most. One that lacks only --forms
  // ranks behind a headword of the right language and part of speech.
  std::optional<std::size_t> best;
  const auto consider = [&](std::size_t passed, bool lacks_forms, std::string origin, const Entry& entry) {
    const std::size_t rank = lacks_forms && passed == EntryFilters::kAll ? 3 : 2 * passed;
    if (best >= rank) return;
    best = rank;
    verdict.origin = fmt::format("{} ({} {})", origin, entry.lang, entry.pos);
    verdict.removed_by = passed < EntryFilters::kAll ? EntryFilters::name_of(passed) : "";
    verdict.may_lack_labels = EntryFilters::fails_closed(passed);
    verdict.needs = lacks_forms && passed == EntryFilters::kAll ? "--forms" : "";
  };
  source.snapshot.for_each_page([&](const PageHead& head) {
    if (!source.has(head)) return;
    std::vector<Entry> entries = source.snapshot.brief_entries(head);
    dictionary.add_supplements(head, entries);
    for (const Entry& entry : entries) {
      const std::string key = tally.key_of(verdict.word, entry.lang_code);
      if (tally.key_of(entry.word, entry.lang_code) == key)
        consider(filters.passed_by(entry), false, "it is a headword", entry);
      for (const std::string& form : entry.forms) {
        if (tally.key_of(form, entry.lang_code) != key) continue;
        consider(
            std::min(filters.passed_by(entry), filters.passed_by_form(filters.marks_of_form(form, entry))),
            !source.options.forms, fmt::format("it is a form of \"{}\"", entry.word), entry);
      }
    }
  });
}

}  // namespace wikicrawl
