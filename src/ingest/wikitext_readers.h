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

  /// Calls `work` with a reader, and returns its result. Safe on any thread. A reader that throws is dropped.
  template <typename Work>
  auto use(const Wiki& wiki, const Work& work) {
    std::unique_ptr<WikitextReader> reader = take(wiki);
    auto result = work(*reader);
    give_back(std::move(reader));
    return result;
  }

 private:
  std::unique_ptr<WikitextReader> take(const Wiki& wiki);
  void give_back(std::unique_ptr<WikitextReader> reader);

  const MakeReader make_reader_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<WikitextReader>> idle_;
};

}  // namespace wikicrawl
