#include "corpus/failures.h"
#include "corpus/quality.h"
#include "library/call.h"
#include "library/corpus_state.h"
#include "library/reading.h"
#include "search/backlinks.h"
#include "search/graph_walk.h"
#include "search/text_search.h"
#include "search/word_lookup.h"
#include "store/privacy.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

DerivedIndex index_of(const Store& store, Index index) {
  return {store, index == Index::Text ? kTextIndex : index == Index::Links ? kLinkIndex : kEntryIndex};
}

Backlinks backlinks_of(const Store& store, const Snapshot& snapshot, UrlId id, Slice slice) {
  const BacklinkNodes found =
      find_backlinks(index_of(store, Index::Links), snapshot, id, slice.limit, slice.offset);
  return {found.total, to_public(found.pages)};
}

std::string kind_without_page(const Snapshot& snapshot, const UrlRecord& record) {
  if (record.state == UrlState::Queued) return "queued";
  return record.state == UrlState::Skipped ? "skipped" : failure_of(snapshot, record).state;
}

}  // namespace

void Corpus::State::prepare(const Corpus& corpus, Index index, bool rebuild) const {
  if (indexing == Indexing::Automatic || rebuild) corpus.update_index(index, rebuild, observer);
  if (has_told_verdict.exchange(true)) return;
  Call(observer).warn_if_incomplete(corpus.status());
}

void Corpus::update_index(Index index, bool rebuild, const Observer& observer) const {
  if (!rebuild && unindexed(index) == 0) return;
  const Call call(observer);
  keep_private(state_->location);
  index_of(*state_->store, index).update(rebuild, [&](std::uint64_t left) {
    call.report(
        {Progress::Stage::Indexing, 0, left, fmt::format("indexing: {} left", counted(left, "page"))});
    return !call.should_stop();
  });
}

std::uint64_t Corpus::unindexed(Index index) const {
  return index_of(*state_->store, index).changes_behind(*state_->store->snapshot());
}

WordLookup Corpus::lookup(std::string_view word, std::string_view lang) const {
  if (trim(word).empty()) fail_option("word", "is missing", "Give a headword or one of its forms.");
  state_->prepare(*this, Index::Entries);
  const Store& store = *state_->store;
  const DerivedIndex index = index_of(store, Index::Entries);
  const LanguageChoice language(lang);
  if (!language.is_known() && unindexed(Index::Entries) == 0 && !has_language(index, to_nfc(trim(lang))))
    language.reject("lang", {});
  return look_up_word(index, *store.snapshot(), to_nfc(trim(word)), language);
}

std::vector<Translation> Corpus::words_with_entries(const std::vector<Entry>& entries) const {
  if (entries.empty()) return {};
  state_->prepare(*this, Index::Entries);
  return wikicrawl::words_with_entries(index_of(*state_->store, Index::Entries), entries);
}

SearchResult Corpus::search(std::string_view query, const SearchOptions& options) const {
  const SearchQuery checked{std::string(query), options.lang, options.limit, options.offset};
  checked.check();
  state_->prepare(*this, Index::Text, options.rebuild);
  const Store& store = *state_->store;
  const auto snapshot = store.snapshot();
  if (!options.lang.empty()) require_language_in_store(snapshot->crawl().settings, options.lang);
  return wikicrawl::search(index_of(store, Index::Text), *snapshot, checked);
}

Backlinks Corpus::backlinks(std::string_view page, Slice slice) const {
  state_->prepare(*this, Index::Links);
  const auto snapshot = state_->store->snapshot();
  return backlinks_of(*state_->store, *snapshot, LinkGraph(*snapshot).find(page), slice);
}

PageDetails Corpus::page(std::string_view page, Slice backlinks) const {
  const Store& store = *state_->store;
  state_->prepare(*this, Index::Links);
  if (const bool has_entries = store.snapshot()->counters().dictionary_pages > 0; has_entries)
    state_->prepare(*this, Index::Entries);
  const auto snapshot = store.snapshot();
  LinkGraph links(*snapshot);
  const UrlRecord record = snapshot->resolve_redirects(links.find(page));
  const GraphNode node = links.node(record.id);
  PageDetails details{.page = Page{.url = record.url, .source = "file"},
                      .kind = node.id != 0 ? node.kind_name() : kind_without_page(*snapshot, record),
                      .reason = record.reason,
                      .backlinks = backlinks_of(store, *snapshot, record.id, backlinks)};
  if (const std::optional<PageHead> head = snapshot->page_of(record.id)) {
    details.page = to_public(snapshot->structured_article(*head));
    details.page.duplicate_of = find_original(index_of(store, Index::Links), *snapshot, *head);
    details.page.redirects = find_redirects(index_of(store, Index::Links), *snapshot, *head);
    details.entries = whole_entries(index_of(store, Index::Entries), *snapshot, *head);
    details.is_degraded = head->rendering.is_degraded;
    details.quality = quality_of_page(*snapshot, *head);
    details.links = to_public(links.targets_of(*head));
  }
  return details;
}

Graph Corpus::graph(const GraphQuery& query) const {
  if (!query.centre.empty()) state_->prepare(*this, Index::Links);
  const Store& store = *state_->store;
  return walk_graph(index_of(store, Index::Links), *store.snapshot(), query);
}

}  // namespace wikicrawl
