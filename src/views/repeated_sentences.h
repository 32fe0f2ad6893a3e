#pragma once

#include "base/disk_map.h"
#include "views/page_reader.h"

namespace wikicrawl {

/// Knows which sentences repeat one of an earlier page, or an earlier one of their own. Any thread may ask.
class RepeatedSentences {
 public:
  /// Gets a page's sentences, on one of `threads`.
  using Split =
      std::function<void(PageView& page, unsigned thread, const std::function<void(std::string_view)>& take)>;

  /// Makes one that knows none.
  RepeatedSentences() = default;
  /// Reads all pages.
  RepeatedSentences(const PageReader& pages, unsigned threads, const Split& split);

  /// Returns the places of the repeats among a page's sentences, sorted.
  [[nodiscard]] std::vector<std::size_t> in_page(UrlId page) const;

 private:
  DiskMap places_;
};

}  // namespace wikicrawl
