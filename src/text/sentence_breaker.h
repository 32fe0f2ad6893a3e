#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "text/sentence_rules.h"

namespace wikicrawl {

/// Finds sentences by ICU's rules, corrected by data/sentence_rules.tsv. A line's end is always one's end.
/// For one thread at a time.
class SentenceBreaker {
 public:
  using Emit = std::function<void(std::string_view sentence)>;

  explicit SentenceBreaker(std::string_view language, const Strings& own_abbreviations = {});
  SentenceBreaker(SentenceBreaker&& other) noexcept;
  ~SentenceBreaker();

  /// Emits each sentence as a view into `text`, without white space at its ends.
  void split(std::string_view text, const Emit& emit);
  /// Returns whether the text ends as a sentence of the language does.
  [[nodiscard]] bool is_finished(std::string_view text) const;

 private:
  struct Iterator;

  /// Returns whether the sentence goes on with `rest`, although ICU ends it.
  [[nodiscard]] bool goes_on(std::string_view sentence, std::string_view rest) const;
  [[nodiscard]] bool ends_in_abbreviation(std::string_view sentence, std::string_view rest) const;
  /// Splits "It ended. 2010 saw more", which ICU does not, as a word in lower case follows the number.
  void split_before_numbers(std::string_view text, const Emit& emit) const;
  void split_at_spaces(std::string_view text, const Emit& emit) const;

  std::unique_ptr<Iterator> iterator_;
  SentenceRules rules_;
};

}  // namespace wikicrawl
