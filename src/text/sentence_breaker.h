#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl {

/// Finds sentences by ICU's rules. A line's end is always one's end; an abbreviation, an initial or an
/// ordinal is not. For one thread at a time.
class SentenceBreaker {
 public:
  explicit SentenceBreaker(std::string_view language);
  SentenceBreaker(SentenceBreaker&& other) noexcept;
  ~SentenceBreaker();

  /// Each sentence is a view into `text`, without white space at its ends.
  void split(std::string_view text, const std::function<void(std::string_view sentence)>& emit);

 private:
  struct Iterator;

  [[nodiscard]] bool goes_on(std::string_view sentence) const;

  std::unique_ptr<Iterator> iterator_;
  StringSet abbreviations_;
  bool has_ordinal_dots_;
};

}  // namespace wikicrawl
