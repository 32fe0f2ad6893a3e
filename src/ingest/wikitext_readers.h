#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "extract/wikitext/reader.h"

namespace wikicrawl {

/// Lends each thread a reader for its page's wiki. Readers are kept, as they get faster with what they have
/// read.
class WikitextReaders {
 public:
  using MakeReader = std::function<std::unique_ptr<WikitextReader>(const Wiki&)>;

  explicit WikitextReaders(MakeReader make_reader) : make_reader_(std::move(make_reader)) {}

  // These are safe on any thread.
  Article read(const Wiki& wiki, const WikitextPage& page);
  wikitext::RenderedPage render(const Wiki& wiki, const WikitextPage& page);
  bool are_unchanged(const Wiki& wiki, const DataReads& reads);

 private:
  std::unique_ptr<WikitextReader> take(const Wiki& wiki);
  void give_back(std::unique_ptr<WikitextReader> reader);

  const MakeReader make_reader_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<WikitextReader>> idle_;
};

}  // namespace wikicrawl
