#include "words/word_trace.h"

#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {

WordTrace::WordTrace(std::string_view word, const Tally& tally, std::string language)
    : verdict_{to_nfc(trim(word))},
      tally_(tally),
      language_(std::move(language)),
      key_(tally.key_of(verdict_.word, language_)) {}

bool WordTrace::is_traced(const ListedWord& word) const {
  return !key_.empty() && straighten_apostrophes(word.word) == key_;
}

void WordTrace::on_counted(std::string_view key, const ListedWord& word) {
  if (key_.empty()) return;
  if (key == key_) {
    was_counted_ = true;
    verdict_.count = word.count;
    verdict_.pages = word.pages;
  } else if (fold_case(key) == fold_case(key_) && word.count >= other_count_) {
    other_count_ = word.count;
    verdict_.other_spelling = word.word;
  }
}

void WordTrace::on_removed(const ListedWord& word, std::string_view filter, bool may_lack_labels) {
  if (!is_traced(word)) return;
  verdict_.removed_by = filter;
  verdict_.may_lack_labels = may_lack_labels;
}

void WordTrace::on_added(const ListedWord& word) { was_added_ |= is_traced(word); }

void WordTrace::on_listed(const ListedWord& word) {
  if (!is_traced(word)) return;
  verdict_.is_listed = true;
  verdict_.listed_as = word.word;
}

bool WordTrace::is_found(WordOptions::From from, const Snapshot& snapshot, const LanguageChoice& language,
                         bool lower_case) const {
  const WordOptions options{.lower_case = lower_case};
  Tally all(lower_case);
  if (from == WordOptions::From::Text) {
    RunningText text(snapshot, options);
    count_text({.snapshot = snapshot, .language = language, .options = options, .text = &text}, all);
  } else {
    count_titles({snapshot, language, options}, all);
  }
  bool has_it = false;
  all.drain([&](std::string_view key, ListedWord& /*word*/, bool /*is_own*/) { has_it |= key == key_; });
  return has_it;
}

std::string WordTrace::filter_before_counting(WordOptions::From from, const WordSource& source) const {
  const WordOptions& options = source.options;
  const TextChoice choice = text_choice_of(options);
  if ((choice.drops_pages() || choice.drops_text()) &&
      is_found(from, source.snapshot, source.language, options.lower_case)) {
    Strings flags;
    if (!choice.parts.has_all()) flags.emplace_back("--parts");
    if (choice.no_reference_sections) flags.emplace_back("--no-reference-sections");
    if (choice.no_disambiguation) flags.emplace_back("--no-disambiguation");
    if (choice.no_near_duplicates) flags.emplace_back("--no-near-duplicates");
    if (choice.min_words > 0) flags.emplace_back("--min-words");
    return join(flags, " or ");
  }
  return !source.language.is_any() && is_found(from, source.snapshot, LanguageChoice(), options.lower_case)
             ? "--lang"
             : "";
}

Verdict WordTrace::finish(WordOptions::From from, const WordSource& source, const Lexicon& lexicon,
                          const ListNeeds& needs) && {
  if (key_.empty()) return {};
  if (was_added_) {
    verdict_.origin = "it is in a file of --add-words";
  } else if (from == WordOptions::From::Headwords) {
    Verdict traced = verdict_;
    trace_headword(source, lexicon, needs, tally_, traced);
    if (was_counted_)
      std::tie(traced.removed_by, traced.may_lack_labels) =
          std::tie(verdict_.removed_by, verdict_.may_lack_labels);
    verdict_ = std::move(traced);
  } else if (source.options.true_case && !was_counted_ && !verdict_.other_spelling.empty() &&
             is_found(from, source.snapshot, source.language, false)) {
    verdict_.counted_as = verdict_.other_spelling;
  } else if (const std::string filter = was_counted_ ? "" : filter_before_counting(from, source);
             was_counted_ || !filter.empty()) {
    verdict_.origin = from == WordOptions::From::Text ? "it is in the pages' text" : "it is a page's title";
    if (!was_counted_) verdict_.removed_by = filter;
  }
  if (verdict_.is_listed) verdict_.removed_by.clear();
  return std::move(verdict_);
}

}  // namespace wikicrawl
