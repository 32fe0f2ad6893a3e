#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wikicrawl/error.h"
#include "wikicrawl/page.h"
#include "wikicrawl/status.h"
#include "wikicrawl/words.h"

namespace wikicrawl {

/// A store, opened for reading. It may be used from several threads, and while any process crawls into
/// it; each call sees one snapshot. Do not start a crawl from within a `visit`. Calls throw Error.
class WIKICRAWL_API Corpus {
 public:
  explicit Corpus(const std::string& store);
  Corpus(Corpus&& other) noexcept;
  Corpus& operator=(Corpus&& other) noexcept;
  ~Corpus();

  [[nodiscard]] CorpusStatus status() const;
  /// In the order of their URLs. The references are valid during the visit.
  void for_each_page(const std::function<void(const Page&)>& visit) const;
  void for_each_entry(const std::function<void(const Entry&)>& visit) const;
  [[nodiscard]] std::vector<Word> words(const WordOptions& options = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wikicrawl
