#include "ingest/wikitext_readers.h"

namespace wikicrawl {

void WikitextReaders::give_back(std::unique_ptr<WikitextReader> reader) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(reader));
}

std::unique_ptr<WikitextReader> WikitextReaders::take(const Wiki& wiki) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(idle_, [&](const auto& reader) { return reader->wiki() == wiki; });
  if (found == idle_.end()) {
    if (!idle_.empty()) idle_.erase(idle_.begin());  // So there are no more readers than threads.
    return make_reader_(wiki);
  }
  std::unique_ptr<WikitextReader> reader = std::move(*found);
  idle_.erase(found);
  return reader;
}

}  // namespace wikicrawl
