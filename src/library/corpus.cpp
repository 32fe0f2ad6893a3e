#include "wikicrawl/corpus.h"

#include "base/error.h"
#include "corpus/dictionary.h"
#include "corpus/failures.h"
#include "corpus/page_records.h"
#include "corpus/quality.h"
#include "library/corpus_state.h"
#include "library/outputs.h"
#include "library/word_files.h"
#include "library/work.h"
#include "store/pages_by_url.h"
#include "store/privacy.h"
#include "words/formats.h"

namespace wikicrawl {
namespace {

/// Takes a snapshot of the selected pages, and warns if the corpus is incomplete.
std::unique_ptr<Snapshot> selected_snapshot(const Store& store, const Selection& selection, const Call& call,
                                            std::optional<double> max_degraded_percent = {}) {
  Reading reading(store, max_degraded_percent);
  reading.select(selection);
  call.warn_if_incomplete(to_public(reading.status));
  return std::move(reading.snapshot);
}

/// What a range over pages or entries holds.
struct PageScan {
  PageScan(std::shared_ptr<const void> corpus, const Store& store, const Selection& selection,
           const Call& call)
      : owner(std::move(corpus)),
        language(selection.lang),
        snapshot(selected_snapshot(store, selection, call)) {
    language.require_plausible("lang");
  }

  std::shared_ptr<const void> owner;  ///< Keeps the store open.
  LanguageChoice language;
  std::unique_ptr<Snapshot> snapshot;
  PagesByUrl pages{*snapshot};
};

WordList make_list(const Store& store, const WordOptions& options, const Call& call,
                   std::string_view why = {}, std::optional<double> max_degraded_percent = {}) {
  validate_words(options);
  ListNeeds needs = format_of(options).needs;
  needs.why = why;
  const auto snapshot = selected_snapshot(store, selection_of(options), call, max_degraded_percent);
  call.watch(*snapshot);
  WordList list = make_word_list(*snapshot, options, needs);
  for (const std::string& warning : why.empty() ? list.warnings : Strings{})
    log::write(log::Level::Warning, warning);
  return list;
}

}  // namespace

Corpus::Corpus(const std::string& store, Observer observer, Indexing indexing)
    : state_(new State{store, open_store(store, Access::Read), std::move(observer), indexing}) {}

Corpus::Corpus(Corpus&& other) noexcept = default;
Corpus& Corpus::operator=(Corpus&& other) noexcept = default;
Corpus::~Corpus() = default;

Corpus Corpus::with_observer(Observer observer) const {
  return Corpus(std::shared_ptr<const State>(
      new State{state_->location, state_->store, std::move(observer), state_->indexing}));
}

CorpusStatus Corpus::status(std::optional<double> max_degraded_percent) const {
  return to_public(Reading(*state_->store, max_degraded_percent).status);
}

Activity Corpus::activity() const {
  const auto [snapshot, now] = Reading(*state_->store);
  ActivityRecord record = snapshot->activity();
  return {to_public(now),     work_in(*snapshot, now),   now.counters.traffic,
          now.crawl.blocked,  std::move(record.waiting), record.noted_at,
          record.waits_until, record.unresponsive_count, std::move(record.unresponsive)};
}

Quality Corpus::quality(std::uint64_t limit) const {
  const Call call(state_->observer);
  const auto snapshot = state_->store->snapshot();
  call.watch(*snapshot);
  return read_quality(*snapshot, limit);
}

Failures Corpus::failures(bool with_dead_links, Slice slice) const {
  const auto snapshot = state_->store->snapshot();
  const std::vector<UrlId> ids = failed_urls(*snapshot, with_dead_links);
  Failures result{ids.size()};
  for (std::uint64_t i = slice.offset; i < ids.size() && i - slice.offset < slice.limit; ++i)
    result.failures.push_back(failure_of(*snapshot, snapshot->url(ids[i])));
  return result;
}

Range<Page> Corpus::pages(const Selection& selection) const {
  const Call call(state_->observer);
  const auto scan = std::make_shared<PageScan>(state_, *state_->store, selection, call);
  return Range<Page>(
      [scan, records = std::make_shared<PageRecords>(*scan->snapshot)]() -> std::optional<Page> {
        while (const std::optional<PageHead> head = scan->pages.next()) {
          if (is_in_language(*head, scan->language))
            return records->record_of(*head, scan->snapshot->structured_article(*head));
        }
        return std::nullopt;
      });
}

Range<Entry> Corpus::entries(const Selection& selection) const {
  const Call call(state_->observer);
  const auto scan = std::make_shared<PageScan>(state_, *state_->store, selection, call);
  return Range<Entry>([scan, dictionary = Dictionary(*scan->snapshot),
                       rest = std::vector<Entry>()]() mutable -> std::optional<Entry> {
    while (rest.empty()) {
      const std::optional<PageHead> head = scan->pages.next();
      if (!head) return std::nullopt;
      rest = dictionary.entries_of(*head, scan->language);
      std::ranges::reverse(rest);
    }
    Entry entry = std::move(rest.back());
    rest.pop_back();
    return entry;
  });
}

void Corpus::for_each_page(const std::function<void(const Page&)>& visit) const {
  for (const Page& each : pages()) visit(each);
}

void Corpus::for_each_entry(const std::function<void(const Entry&)>& visit) const {
  for (const Entry& each : entries()) visit(each);
}

std::vector<Word> Corpus::words(const WordOptions& options) const {
  std::vector<Word> all;
  const WordStream stream = stream_words(options);
  for (Word& word : stream.words) all.push_back(std::move(word));
  return all;
}

WordStream Corpus::stream_words(const WordOptions& options,
                                std::optional<double> max_degraded_percent) const {
  const Call call(state_->observer);
  const auto list =
      std::make_shared<WordList>(make_list(*state_->store, options, call, {}, max_degraded_percent));
  Range<Word> range([list, cursor = list->words.cursor()]() mutable -> std::optional<Word> {
    ListedWord next;
    if (!list->words.read_next(cursor, next)) return std::nullopt;
    return Word{next.word, next.count, next.pages, list->zipf_of(next)};
  });
  return {std::move(range), list->words.size(), list->left_out, list->warnings};
}

Verdict Corpus::why(std::string_view word, const WordOptions& options) const {
  const Call call(state_->observer);
  if (trim(word).empty()) fail_option("why", "needs a word");
  return make_list(*state_->store, options, call, trim(word)).verdict;
}

OutputResult Corpus::write(const OutputOptions& options) const {
  const Call call(state_->observer);
  validate(options);
  keep_private(state_->location);
  const Reading reading(*state_->store, options.max_degraded_percent);
  call.watch(*reading.snapshot);
  const std::uint64_t count = write_output(reading, options.kind, options.output, call);
  call.warn_if_incomplete(to_public(reading.status));
  return {count, to_public(reading.status), call.warnings()};
}

OutputResult Corpus::write_lines(const OutputKind& kind, const ReceiveLines& receive,
                                 std::optional<double> max_degraded_percent) const {
  const Call call(state_->observer);
  validate({kind});
  const Reading reading(*state_->store, max_degraded_percent);
  const CorpusStatus status = to_public(reading.status);
  call.warn_if_incomplete(status);  // First, as the receiver may not read to the end.
  call.watch(*reading.snapshot);
  const std::uint64_t count = write_output(reading, kind, receive, call);
  return {count, status, call.warnings()};
}

Strings Corpus::write_words(const WordOptions& options,
                            const std::function<void(std::size_t, std::string_view)>& receive) const {
  const Call call(state_->observer);
  const WordList list = make_list(*state_->store, options, call);
  const WordFormat& format = format_of(options);
  Output first([&](std::string_view bytes) { receive(0, bytes); });
  if (format.write_pair == nullptr) {
    format.write(list, first);
    first.finish();
    return {format.extension};
  }
  Output second([&](std::string_view bytes) { receive(1, bytes); });
  format.write_pair(list, first, second);
  first.finish();
  second.finish();
  return {format.extension, format.companion_extension};
}

std::string Corpus::version() const {
  const auto snapshot = state_->store->snapshot();
  return fmt::format("{} {}", snapshot->identity(), snapshot->counters().last_change);
}

bool Corpus::is_replaced() const { return state_->store->is_replaced(); }

}  // namespace wikicrawl
