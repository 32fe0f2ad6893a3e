#include "words/word_list.h"

#include <map>

#include "base/error.h"
#include "corpus/page_selection.h"
#include "corpus/status.h"
#include "corpus/store_filters.h"
#include "text/languages.h"
#include "text/unicode.h"
#include "text/word_breaker.h"
#include "words/sources.h"
#include "words/user_words.h"
#include "words/word_trace.h"

namespace wikicrawl {
namespace {

using From = WordOptions::From;
using Sort = WordOptions::Sort;

/// Returns the first given option that needs dictionary entries, or null.
const char* entry_flag(const WordOptions& options, const ListNeeds& needs) {
  if (options.by_lemma) return "by-lemma";
  if (!options.pos.empty()) return "pos";
  if (options.lemmas) return "lemmas";
  if (options.forms) return "forms";
  if (!options.exclude_labels.empty()) return "exclude-label";
  if (!options.labels.empty()) return "label";
  if (!options.variety.empty()) return "variety";
  return needs.ipa ? "format" : nullptr;
}

/// Returns the first given option that needs running text, or null.
const char* text_flag(const WordOptions& options) {
  if (!Parts(options.parts).has_all()) return "parts";
  if (options.no_reference_sections) return "no-reference-sections";
  if (options.unique) return "unique";
  return options.zipf ? "zipf" : nullptr;
}

class ListMaker {
 public:
  // Validates all options, before the slow pass over the store.
  ListMaker(const Snapshot& snapshot, const WordOptions& options, const ListNeeds& needs,
            std::vector<WordFilter> more = {})
      : snapshot_(snapshot),
        options_(options),
        needs_(needs),
        language_(options.lang),
        filters_(make_word_filters(options)),
        lexicon_(options),
        excluded_(read_word_files(options.exclude_words, list_.warnings)),
        added_(read_word_files(options.add_words, list_.warnings)),
        counts_store_(options.counts_from.empty() ? nullptr : open_store(options.counts_from, Access::Read)),
        counts_snapshot_(counts_store_ ? counts_store_->snapshot() : nullptr),
        tally_(options.lower_case) {
    std::ranges::move(more, std::back_inserter(filters_));
    if (counts_snapshot_) counts_snapshot_->set_watcher(snapshot.watcher());
  }

  WordList make() && {
    require_language_in_store(snapshot_.crawl().settings, options_.lang);
    list_.language = language_.is_any() ? commonest_language(snapshot_) : language_.code();
    list_.words = SortedWords(options_.sort, list_.language);
    list_.variety = options_.variety;
    list_.has_header = options_.header;
    list_.has_zipf = options_.zipf;
    trace_.emplace(needs_.why, tally_, list_.language);
    choose_source();
    count();
    take_counts_from_other_store();
    add_filters();
    select_words();
    list_.verdict = std::move(*trace_).finish(list_.from, own_pages(), lexicon_, needs_);
    if (options_.bigrams > 0)
      list_.followers = commonest_followers(counted_text(), list_.words, options_.bigrams);
    if (list_.words.size() == 0) list_.warnings.push_back("the list is empty: " + why_empty_);
    return std::move(list_);
  }

 private:
  void choose_source() {
    const char* flag = entry_flag(options_, needs_);
    list_.from = options_.from;
    const char* needs_text = counts_store_ ? nullptr : text_flag(options_);
    if (list_.from == From::Default)
      list_.from = flag != nullptr || (needs_text == nullptr && has_entries() && is_dictionary(snapshot_))
                       ? From::Headwords
                       : From::Text;
    if (list_.from != From::Text && needs_text != nullptr)
      fail_option(needs_text, "applies to running text",
                  "Use --from text, or --counts-from with a store that has the text.");
    if (list_.from != From::Headwords && flag != nullptr) {
      fail_option(flag,
                  fmt::format("{}needs dictionary entries, which titles and text do not have",
                              std::string_view(flag) == "format" ? "lexicon " : ""),
                  "Use --from headwords.");
    }
    if ((options_.no_offensive || options_.exclude_forms) && !has_entries()) {
      fail_option(options_.no_offensive ? "no-offensive" : "exclude-forms",
                  "needs dictionary entries, and this store has none",
                  "Make the list from a dictionary, with --counts-from for this store's counts.");
    }
    if (options_.from != From::Default || list_.from != From::Text) return;
    if (const std::string note = no_entries_note(snapshot_); !note.empty())
      list_.warnings.push_back("this list is made of running text, not of headwords: " + note);
  }

  void count() {
    const bool reads_labels = !options_.exclude_labels.empty() || !options_.labels.empty() ||
                              options_.no_offensive || !options_.variety.empty() || needs_.no_misspellings;
    if (reads_labels && has_entries()) {
      lexicon_.read(snapshot_, language_);
      if (needs_.paradigms) list_.misspellings = lexicon_.misspellings();
      std::ranges::move(lexicon_.warnings(), std::back_inserter(list_.warnings));
    }
    // With --counts-from, the filters on pages are for the text that is counted.
    if (list_.from != From::Text && !counts_store_) chosen_pages_ = choose_pages(snapshot_, options_);
    WordSource source = own_pages();
    source.removed = needs_.removed_words ? &list_.removed : nullptr;
    std::optional<RunningText> own_text;
    if (list_.from == From::Text && counts_store_) source.text = &own_text.emplace(snapshot_, options_);
    Survey survey;
    if (list_.from == From::Headwords) survey = count_headwords(source, lexicon_, needs_, tally_);
    if (list_.from == From::Titles) survey = count_titles(source, tally_);
    if (list_.from == From::Text) survey = count_text(counts_store_ ? source : counted_text(), tally_);
    if (tally_.empty()) explain_no_words(survey);
    warn_of_gaps(survey.census);
    if (survey.entries_without_labels > 0)
      list_.warnings.push_back(
          fmt::format("the label filters left out {} whose labels a failed or missing template may have "
                      "lost. See 'wikicrawl quality'.",
                      counted(survey.entries_without_labels, "headword")));
  }

  /// Returns the text that the counts are taken from.
  WordSource counted_text() {
    const Snapshot& text = counts_snapshot_ ? *counts_snapshot_ : snapshot_;
    if (!text_) text_.emplace(text, options_);
    if (options_.true_case && !true_case_) true_case_ = std::make_unique<TrueCase>(*text_, language_);
    return {text, language_, options_, true_case_.get(), nullptr, &*text_};
  }

  [[nodiscard]] WordSource own_pages() const {
    return {.snapshot = snapshot_,
            .language = language_,
            .options = options_,
            .chosen_pages = chosen_pages_ ? &*chosen_pages_ : nullptr};
  }

  void warn_of_gaps(const EntryCensus::Count& census) {
    constexpr std::uint64_t kMostPercent = 5;
    if (census.without_entry * 100 > census.pages * kMostPercent) {
      list_.warnings.push_back(fmt::format(
          "{} of the dictionary's {} gave no entry, such as \"{}\", so their words are not listed. See "
          "'wikicrawl quality'.",
          with_commas(census.without_entry), counted(census.pages, "page"), printable(census.example_title)));
    }
    if (!options_.forms) return;
    const RenderState rendering = snapshot_.render_state();
    const std::uint64_t pages = rendering.has_templates ? rendering.unrendered() : rendering.pages;
    if (pages == 0) return;
    list_.warnings.push_back(fmt::format(
        "{} lacks the forms that templates compute on {}, which {}.",
        options_.by_lemma ? "the list" : "--forms", counted(pages, "unrendered page"),
        rendering.has_templates ? "'wikicrawl reextract' adds" : "a dump with its templates adds"));
  }

  void explain_no_words(const Survey& survey) {
    if (!language_.is_known() && (survey.emptied_by.empty() || survey.emptied_by == "--lang")) {
      Strings names;
      for (const std::string& name : survey.languages) names.push_back(english_language_name(name));
      language_.reject("lang", without_repeats(names));
    }
    if (snapshot_.page_count() == 0) {
      why_empty_ = "the store has no pages.";
    } else if (survey.emptied_by == "--lang") {
      why_empty_ = fmt::format("--lang {} left no word. The store has {}.", options_.lang,
                               describe_languages(survey.languages));
    } else if (!survey.emptied_by.empty()) {
      why_empty_ = survey.emptied_by + " left no word.";
    } else if (!options_.categories.empty() || options_.min_words > 0) {
      why_empty_ = std::string(options_.categories.empty() ? "--min-words" : "--category") + " left no word.";
    } else if (list_.from == From::Headwords) {
      why_empty_ = no_entries_note(snapshot_);
      if (why_empty_.empty())
        why_empty_ = "the store has no dictionary entries. Use --from titles or --from text.";
    }
  }

  void take_counts_from_other_store() {
    if (!counts_store_) return;
    const Status status = read_status(*counts_store_, *counts_snapshot_);
    if (!status.is_complete())
      list_.warnings.push_back(
          fmt::format("the counts of {} are {}", options_.counts_from, status.verdict()));
    tally_.begin_other_store();
    count_text(counted_text(), tally_);
    if (tally_.empty())
      list_.warnings.push_back(fmt::format(
          "--counts-from {} has no text in that language, so every count is 0.", options_.counts_from));
  }

  /// Returns whether the entry filters are still to be applied. For headwords they were applied while
  /// counting.
  [[nodiscard]] bool judges_by_entries() const {
    return needs_.no_misspellings && list_.from != From::Headwords && has_entries();
  }

  [[nodiscard]] bool is_marked(const ListedWord& word, Lexicon::Marks mark) const {
    return (lexicon_.marks_of_word(word.word, before(list_.language, "-")) & mark) != 0;
  }

  /// Returns whether a word is offensive. In running text, a capital does not make a word harmless.
  [[nodiscard]] bool is_offensive(const ListedWord& word,
                                  Lexicon::Marks mark = Lexicon::kMaybeProfane) const {
    return is_marked(word, mark) ||
           (list_.from == From::Text && is_marked({lower_case(word.word, list_.language)}, mark));
  }

  void add_exclusions() {
    for (const std::string& word : excluded_) excluded_keys_.insert(tally_.key_of(word, list_.language));
    if (excluded_keys_.empty()) return;
    unmatched_keys_ = excluded_keys_;
    if (options_.exclude_forms) {
      const auto is_excluded = [&](std::string_view word) {
        return unmatched_keys_.contains(tally_.key_of(word, list_.language));
      };
      for (const std::string& form : forms_of(snapshot_, language_, is_excluded))
        excluded_keys_.insert(tally_.key_of(form, list_.language));
    }
    filters_.push_back({"--exclude-words", [this](const ListedWord& word) {
                          return !excluded_keys_.contains(straighten_apostrophes(word.word));
                        }});
  }

  void report_exclusions(std::size_t given) {
    if (given == 0) return;
    list_.exclusions = fmt::format("--exclude-words matched {} of its {}.",
                                   with_commas(given - unmatched_keys_.size()), counted(given, "word"));
    if (unmatched_keys_.size() == given)
      list_.warnings.push_back(fmt::format("{} The first was read as \"{}\".",
                                           std::exchange(list_.exclusions, ""), printable(excluded_[0])));
  }

  void add_filters() {
    if (judges_by_entries()) {
      filters_.insert(filters_.begin(), {"leaving out misspellings", [this](const ListedWord& word) {
                                           return !is_marked(word, Lexicon::kMisspelling);
                                         }});
    }
    // Also for headwords, as --case lower can turn a name into an insult.
    if (options_.no_offensive)
      filters_.push_back({"--no-offensive", [this](const ListedWord& word) { return !is_offensive(word); }});
    add_exclusions();
    filters_.push_back({"--format", [this](const ListedWord& word) { return format_holds(word); }});

    for (const std::string& typed : added_) {
      std::string key = tally_.key_of(typed, list_.language);
      if (!excluded_keys_.contains(key))
        own_words_.emplace(std::move(key),
                           ListedWord{options_.lower_case ? lower_case(typed, list_.language) : typed});
    }
  }

  void select_words() {
    SortedWords by_count(options_.top ? Sort::Count : Sort::Bytes, list_.language);
    const std::size_t excluded = unmatched_keys_.size();
    std::vector<std::uint64_t> removed(filters_.size());
    tally_.drain([&](std::string_view key, ListedWord& word, bool is_own) {
      if (const auto added = own_words_.find(key); added != own_words_.end()) {
        added->second.count = word.count;
        added->second.pages = word.pages;
      }
      list_.total += word.count;
      if (!is_own) return;
      trace_->on_counted(key, word);
      if (!unmatched_keys_.empty()) unmatched_keys_.erase(std::string(key));
      const auto against =
          std::ranges::find_if(filters_, [&](const WordFilter& filter) { return !filter.keeps(word); });
      if (against != filters_.end()) {
        ++removed[static_cast<std::size_t>(against - filters_.begin())];
        const bool may_lack_labels =
            against->flag == std::string_view("--no-offensive") && !is_offensive(word, Lexicon::kProfane);
        if (needs_.removed_words && !may_lack_labels) list_.removed.add(key, against->flag, word.page);
        return trace_->on_removed(word, against->flag, may_lack_labels);
      }
      word.profane |= needs_.profanity && is_offensive(word);
      options_.top ? by_count.add(word) : list(word);
    });
    by_count.for_each([&](ListedWord& word) {
      list_.words.size() < options_.top ? list(word) : trace_->on_removed(word, "--top");
    });

    for (std::size_t i = 0; i < filters_.size(); ++i) note_removal(filters_[i].flag, removed[i]);
    note_removal("--top", by_count.size());
    report_exclusions(excluded);
    // Only --exclude-words and the format's limits apply to these.
    for (auto& [key, word] : std::exchange(own_words_, {})) {
      trace_->on_added(word);
      format_holds(word) ? list(word) : trace_->on_removed(word, "--format");
    }
  }

  bool format_holds(const ListedWord& word) {
    if (!needs_.can_hold || needs_.can_hold(word, list_.language)) return true;
    constexpr std::size_t kExamples = 3;
    if (list_.left_out++ < kExamples) list_.left_out_examples.push_back(word.word);
    forget_own_word(word);
    return false;
  }

  void forget_own_word(const ListedWord& word) {
    if (!own_words_.empty()) own_words_.erase(straighten_apostrophes(word.word));
  }

  void list(ListedWord& word) {
    forget_own_word(word);
    word.word = with_apostrophes(std::move(word.word), options_.apostrophe);
    trace_->on_listed(word);
    list_.words.add(word);
  }

  void note_removal(std::string_view flag, std::uint64_t words) {
    if (words > 0) why_empty_ = fmt::format("{} removed the last {}.", flag, counted(words, "word"));
  }

  [[nodiscard]] bool has_entries() const {
    if (has_entries_) return *has_entries_;
    has_entries_ = snapshot_.filter().sites.empty() && snapshot_.counters().dictionary_pages > 0;
    if (!snapshot_.filter().sites.empty())
      snapshot_.scan_sites([&](const PageHead& head) { *has_entries_ |= head.entry_count > 0; });
    return *has_entries_;
  }

  const Snapshot& snapshot_;
  const WordOptions& options_;
  const ListNeeds& needs_;
  WordList list_;
  LanguageChoice language_;
  std::vector<WordFilter> filters_;
  Lexicon lexicon_;
  Strings excluded_;
  Strings added_;
  std::unique_ptr<Store> counts_store_;
  std::unique_ptr<Snapshot> counts_snapshot_;
  std::optional<RunningText> text_;
  std::unique_ptr<TrueCase> true_case_;
  std::optional<std::vector<bool>> chosen_pages_;

  mutable std::optional<bool> has_entries_;
  Tally tally_;
  std::optional<WordTrace> trace_;
  std::map<std::string, ListedWord, std::less<>> own_words_;  ///< From --add-words, until listed.
  StringSet excluded_keys_;
  StringSet unmatched_keys_;  ///< Those of the files that no word of the store has had so far.
  std::string why_empty_ = "the pages have no words.";
};

/// Returns the lemmas that pass the filters on entries and counts, and their forms.
StringSet lemmas_with_forms(const Snapshot& snapshot, WordOptions options) {
  options.lemmas = true;
  options.forms = false;
  options.bigrams = 0;
  options.add_words = options.scripts = {};
  // These go by a word's spelling, and "be" may be too short where "been" is not.
  options.match.clear();
  options.min_length = 0;
  options.max_length.reset();
  options.letters_only = false;
  const WordList lemmas = ListMaker(snapshot, options, {}).make();
  const auto key_of = [&](std::string_view word) {
    return straighten_apostrophes(options.lower_case ? lower_case(word, lemmas.language) : word);
  };
  StringSet words;
  lemmas.words.for_each([&](const ListedWord& word) { words.insert(key_of(word.word)); });
  const auto is_kept = [&](std::string_view word) { return words.contains(key_of(word)); };
  for (const std::string& form : forms_of(snapshot, LanguageChoice(options.lang), is_kept))
    words.insert(key_of(form));
  return words;
}

}  // namespace

WordList make_word_list(const Snapshot& snapshot, const WordOptions& options, const ListNeeds& needs) {
  if (!options.by_lemma) return ListMaker(snapshot, options, needs).make();
  const StringSet words = lemmas_with_forms(snapshot, options);
  WordOptions without_limits = options;
  without_limits.forms = true;
  without_limits.min_count = without_limits.min_pages = 0;
  without_limits.top.reset();
  const WordFilter filter{"--by-lemma", [&](const ListedWord& word) {
                            return words.contains(straighten_apostrophes(word.word));
                          }};
  return ListMaker(snapshot, without_limits, needs, {filter}).make();
}

}  // namespace wikicrawl
