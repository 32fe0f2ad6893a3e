#include "words/word_list.h"

#include <map>

#include "base/error.h"
#include "store/status.h"
#include "text/collation.h"
#include "text/languages.h"
#include "text/list_file.h"
#include "text/unicode.h"
#include "text/word_breaker.h"
#include "words/sources.h"

namespace wikicrawl {
namespace {

using From = WordOptions::From;
using Sort = WordOptions::Sort;

std::string commonest_language(const Snapshot& snapshot) {
  std::map<std::string, std::uint64_t> pages;
  snapshot.for_each_page([&](const PageHead& head) { ++pages[head.lang]; });
  pages.erase("");
  const auto most = std::ranges::max_element(pages, {}, [](const auto& entry) { return entry.second; });
  return most == pages.end() ? "" : most->first;
}

/// The first flag given that only entries can answer, or null.
const char* entry_flag(const WordOptions& options, const ListNeeds& needs) {
  if (!options.pos.empty()) return "--pos";
  if (options.lemmas) return "--lemmas";
  if (options.forms) return "--forms";
  if (!options.exclude_labels.empty()) return "--exclude-label";
  if (!options.variety.empty()) return "--variety";
  return needs.ipa ? "--format lexicon" : nullptr;
}

void sort_words(std::vector<ListedWord>& words, Sort sort, const Collation& collation) {
  std::vector<std::pair<std::string, ListedWord*>> keyed;
  keyed.reserve(words.size());
  for (ListedWord& word : words)
    keyed.emplace_back(sort == Sort::Bytes ? "" : collation.sort_key(word.word), &word);
  std::ranges::sort(keyed, [&](const auto& left, const auto& right) {
    if (sort == Sort::Count && left.second->count != right.second->count)
      return left.second->count > right.second->count;
    const int order = left.first.compare(right.first);
    return order != 0 ? order < 0 : left.second->word < right.second->word;
  });
  std::vector<ListedWord> sorted;
  sorted.reserve(words.size());
  for (const auto& [key, word] : keyed) sorted.push_back(std::move(*word));
  words = std::move(sorted);
}

Strings read_lists(const Strings& paths) {
  Strings words;
  for (const std::string& path : paths) std::ranges::move(read_list_file(path), std::back_inserter(words));
  return words;
}

class ListMaker {
 public:
  // All that can be wrong with the options shows here, before the long work.
  ListMaker(const Snapshot& snapshot, const WordOptions& options, const ListNeeds& needs)
      : snapshot_(snapshot),
        options_(options),
        needs_(needs),
        language_(options.lang),
        filters_(make_word_filters(options)),
        lexicon_(options.exclude_labels, options.variety),
        excluded_(read_lists(options.exclude_words)),
        added_(read_lists(options.add_words)),
        counts_store_(options.counts_from.empty() ? nullptr : open_store(options.counts_from, Access::Read)),
        tally_(options.lower_case),
        other_counts_(options.lower_case) {}

  WordList make() && {
    list_.language = language_.is_any() ? commonest_language(snapshot_) : language_.code();
    choose_source();
    count();
    take_counts_from_other_store();
    judge_by_entries();
    for (const WordFilter& filter : filters_) apply(filter);
    const Collation collation(list_.language);
    exclude_and_leave_out();
    if (options_.top) {
      sort_words(list_.words, Sort::Count, collation);
      apply({"--top",
             [kept = std::uint64_t{0}, this](const ListedWord&) mutable { return kept++ < options_.top; }});
    }
    add_own_words();
    for (ListedWord& word : list_.words) spell(word.word);
    sort_words(list_.words, options_.sort, collation);
    std::ranges::sort(list_.left_out);
    if (list_.words.empty()) list_.warnings.push_back("the list is empty: " + why_empty_);
    return std::move(list_);
  }

 private:
  void choose_source() {
    const char* flag = entry_flag(options_, needs_);
    list_.from = options_.from;
    if (list_.from == From::Default)
      list_.from = has_entries() || flag != nullptr ? From::Headwords : From::Text;
    if (list_.from != From::Headwords && flag != nullptr) {
      fail_usage("{} needs dictionary entries, which titles and text do not have. Use --from headwords.",
                 flag);
    }
    if (options_.from == From::Default && list_.from == From::Text)
      add_once(list_.warnings, unknown_edition_note(snapshot_));
  }

  void count() {
    const bool reads_labels =
        !options_.exclude_labels.empty() || !options_.variety.empty() || needs_.no_misspellings;
    if (reads_labels && has_entries()) {
      lexicon_.read(snapshot_, language_);
      std::ranges::move(lexicon_.warnings(), std::back_inserter(list_.warnings));
    }
    const Source source{snapshot_, language_, options_};
    Survey survey;
    if (list_.from == From::Headwords)
      survey =
          count_headwords(source, lexicon_, {needs_.no_misspellings, needs_.profanity, needs_.ipa}, tally_);
    if (list_.from == From::Titles) survey = count_titles(source, tally_);
    if (list_.from == From::Text) survey = count_text(source, tally_);
    list_.words = tally_.words();
    if (list_.words.empty()) explain_no_words(survey);
  }

  void explain_no_words(const Survey& survey) {
    Strings languages;
    for (const std::string& name : survey.languages)
      languages.push_back(name.empty() ? "pages that name no language" : english_language_name(name));
    std::ranges::sort(languages);
    if (!language_.is_known() && (survey.emptied_by.empty() || survey.emptied_by == "--lang"))
      language_.reject("--lang", languages);
    constexpr std::size_t kMostNamed = 8;
    const bool more = languages.size() > kMostNamed;
    languages.resize(std::min(languages.size(), kMostNamed));

    if (snapshot_.page_count() == 0) {
      why_empty_ = "the store has no pages.";
    } else if (survey.emptied_by == "--lang") {
      why_empty_ = fmt::format("--lang {} left no word. The store has {}{}.", options_.lang,
                               join(languages, ", "), more ? " and more" : "");
    } else if (!survey.emptied_by.empty()) {
      why_empty_ = survey.emptied_by + " left no word.";
    } else if (list_.from == From::Headwords) {
      why_empty_ = unknown_edition_note(snapshot_);
      if (why_empty_.empty())
        why_empty_ = "the store has no dictionary entries. Use --from titles or --from text.";
    }
  }

  void take_counts_from_other_store() {
    if (!counts_store_) return;
    const auto other = counts_store_->snapshot();
    const Status status = read_status(*counts_store_, *other);
    if (status.is_partial())
      list_.warnings.push_back(
          fmt::format("the counts of {} are incomplete: {}", options_.counts_from, status.caveat));
    count_text({*other, language_, options_}, other_counts_);
    if (other_counts_.empty())
      list_.warnings.push_back(fmt::format(
          "--counts-from {} has no text in that language, so every count is 0.", options_.counts_from));
    for (ListedWord& word : list_.words) give_other_counts(word);
  }

  void give_other_counts(ListedWord& word) const {
    const Tally::Counts counts = other_counts_.counts_of(straighten_apostrophes(word.word));
    word.count = counts.count;
    word.pages = counts.pages;
  }

  void judge_by_entries() {
    // Headwords were judged with their entries.
    if (!needs_.no_misspellings || !has_entries() || list_.from == From::Headwords) return;
    const auto marks = [&](const ListedWord& word) {
      return lexicon_.marks_of_word(word.word, before(list_.language, "-"));
    };
    apply({"leaving out misspellings",
           [&](const ListedWord& word) { return (marks(word) & Lexicon::kMisspelling) == 0; }});
    if (!needs_.profanity) return;
    for (ListedWord& word : list_.words) word.profane |= (marks(word) & Lexicon::kProfane) != 0;
  }

  void exclude_and_leave_out() {
    for (const std::string& word : excluded_) excluded_keys_.insert(tally_.key_of(word, list_.language));
    apply({"--exclude-words", [&](const ListedWord& word) {
             return !excluded_keys_.contains(straighten_apostrophes(word.word));
           }});
    apply({"--format", [&](const ListedWord& word) { return format_holds(word); }});
  }

  bool format_holds(const ListedWord& word) {
    if (!needs_.can_hold || needs_.can_hold(word, list_.language)) return true;
    list_.left_out.push_back(word.word);
    return false;
  }

  /// They pass no filter but --exclude-words and the format's.
  void add_own_words() {
    if (added_.empty()) return;
    StringSet present = std::move(excluded_keys_);
    for (const ListedWord& word : list_.words) present.insert(straighten_apostrophes(word.word));
    for (const std::string& word : list_.left_out) present.insert(straighten_apostrophes(word));
    for (const std::string& typed : added_) {
      const std::string key = tally_.key_of(typed, list_.language);
      const Tally::Counts counts = tally_.counts_of(key);
      ListedWord word{options_.lower_case ? lower_case(typed, list_.language) : typed, counts.count,
                      counts.pages};
      if (counts_store_) give_other_counts(word);
      if (present.insert(key).second && format_holds(word)) list_.words.push_back(std::move(word));
    }
  }

  void spell(std::string& word) const {
    if (options_.apostrophe == WordOptions::Apostrophe::Straight) word = straighten_apostrophes(word);
    if (options_.apostrophe == WordOptions::Apostrophe::Curly) word = replace_all(word, "'", "’");
  }

  void apply(const WordFilter& filter) {
    const std::size_t before = list_.words.size();
    std::erase_if(list_.words, [&](const ListedWord& word) { return !filter.keeps(word); });
    if (before > 0 && list_.words.empty())
      why_empty_ = fmt::format("{} removed the last {}.", filter.flag, counted(before, "word"));
  }

  [[nodiscard]] bool has_entries() const { return snapshot_.counters().dictionary_pages > 0; }

  const Snapshot& snapshot_;
  const WordOptions& options_;
  const ListNeeds& needs_;
  LanguageChoice language_;
  std::vector<WordFilter> filters_;
  Lexicon lexicon_;
  Strings excluded_;
  Strings added_;
  std::unique_ptr<Store> counts_store_;

  Tally tally_;
  Tally other_counts_;
  StringSet excluded_keys_;
  WordList list_;
  std::string why_empty_ = "the pages have no words.";
};

}  // namespace

WordList make_word_list(const Snapshot& snapshot, const WordOptions& options, const ListNeeds& needs) {
  return ListMaker(snapshot, options, needs).make();
}

}  // namespace wikicrawl
