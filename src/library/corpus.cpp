#include "wikicrawl/corpus.h"

#include "base/log.h"
#include "corpus/dictionary.h"
#include "corpus/page_selection.h"
#include "corpus/status.h"
#include "words/word_list.h"

namespace wikicrawl {

struct Corpus::State {
  /// Warns if the corpus is incomplete.
  [[nodiscard]] std::unique_ptr<Snapshot> checked_snapshot() const {
    auto snapshot = store->snapshot();
    warn_if_incomplete(read_status(*store, *snapshot));
    return snapshot;
  }

  std::unique_ptr<Store> store;
};

Corpus::Corpus(const std::string& store)
    : state_(std::make_unique<State>(State{open_store(store, Access::Read)})) {}
Corpus::Corpus(Corpus&& other) noexcept = default;
Corpus& Corpus::operator=(Corpus&& other) noexcept = default;
Corpus::~Corpus() = default;

CorpusStatus Corpus::status() const {
  return to_public(read_status(*state_->store, *state_->store->snapshot()));
}

void Corpus::for_each_page(const std::function<void(const Page&)>& visit) const {
  const auto snapshot = state_->checked_snapshot();
  snapshot->for_each_page([&](const PageHead& head) { visit(to_public(snapshot->whole_page(head))); });
}

void Corpus::for_each_entry(const std::function<void(const Entry&)>& visit) const {
  Dictionary(*state_->checked_snapshot()).for_each_entry(LanguageChoice(), [&](Entry& entry) {
    visit(entry);
  });
}

std::vector<Word> Corpus::words(const WordOptions& options) const {
  std::vector<Word> words;
  const auto snapshot = state_->checked_snapshot();
  select_pages(*snapshot, options.outside, options.sites);
  const WordList list = make_word_list(*snapshot, options);
  for (const std::string& warning : list.warnings) log::write(log::Level::Warning, warning);
  list.words.for_each(
      [&](const ListedWord& listed) { words.push_back({listed.word, listed.count, listed.pages}); });
  return words;
}

}  // namespace wikicrawl
