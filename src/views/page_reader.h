#pragma once

#include <functional>

#include "store/store.h"
#include "views/page_view.h"

namespace wikicrawl {

/// Reads the chosen pages of a snapshot as views, on several threads and in bounded memory.
class PageReader {
 public:
  enum class Order : std::uint8_t { Any, ByUrl };
  using Wanted = std::function<bool(const PageHead&)>;
  /// Makes something of a page, on one of the threads.
  using Work = std::function<std::string(const PageHead& head, PageView& page, unsigned thread)>;
  /// Gets that, in order and on the caller's thread.
  using Take = std::function<void(const PageHead& head, std::string_view result)>;

  /// What the work needs of a page, besides what the choice does.
  enum class Needs : std::uint8_t {
    Text,
    StoredBlocks,  ///< A page of an older release may lack them.
    Blocks,
  };

  PageReader(const Snapshot& snapshot, const TextChoice& choice, Needs needs, Wanted wanted);

  void read(Order order, unsigned threads, const Work& work, const Take& take = {}) const;

 private:
  class Pass;

  const Snapshot& snapshot_;
  const TextChoice choice_;
  const Needs needs_;
  const Wanted wanted_;
  const std::vector<UrlId> near_duplicates_;
  mutable bool has_warned_ = false;
};

}  // namespace wikicrawl
