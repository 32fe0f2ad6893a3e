#include "ingest/wikitext_readers.h"

namespace wikicrawl {

Article WikitextReaders::read(const Wiki& wiki, const WikitextPage& page) {
  std::unique_ptr<WikitextReader> reader = take(wiki);
  Article article = reader->read(page);
  give_back(std::move(reader));
  return article;
}

wikitext::RenderedPage WikitextReaders::render(const Wiki& wiki, const WikitextPage& page) {
  std::unique_ptr<WikitextReader> reader = take(wiki);
  wikitext::RenderedPage rendered = reader->render(page);
  give_back(std::move(reader));
  return rendered;
}

bool WikitextReaders::are_unchanged(const Wiki& wiki, const DataReads& reads) {
  std::unique_ptr<WikitextReader> reader = take(wiki);
  const bool are_same = reader->are_unchanged(reads);
  give_back(std::move(reader));
  return are_same;
}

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
