#pragma once

#include "words/sources.h"

namespace wikicrawl {

/// The filters on a dictionary's entries. They apply in a fixed order, and passed_by() counts how many of
/// them something passes before the first that removes it.
class EntryFilters {
 public:
  static constexpr std::size_t kAll = 10;
  static const char* name_of(std::size_t filter);
  /// Returns whether it removes what has no such label, but may have lost it.
  static bool fails_closed(std::size_t filter) { return filter == 8 || filter == 9; }

  EntryFilters(const WordSource& source, const Lexicon& lexicon, const ListNeeds& needs);

  [[nodiscard]] bool reads_senses() const { return unwanted_marks_ != 0; }
  [[nodiscard]] const Strings& parts_of_speech() const { return parts_of_speech_; }

  /// Applies only the filters that need no senses.
  [[nodiscard]] std::size_t passed_by(const Headword& headword) const;
  [[nodiscard]] std::size_t passed_by(const Entry& entry) const;
  [[nodiscard]] unsigned marks_of_form(const std::string& form, const Entry& entry) const;
  /// Returns how many filters a form passes, when its entry passes all.
  [[nodiscard]] std::size_t passed_by_form(unsigned marks) const;

 private:
  const WordSource& source_;
  const Lexicon& lexicon_;
  Strings parts_of_speech_;
  unsigned unwanted_marks_;  ///< Here kWantedLabel stands for its lack.
};

}  // namespace wikicrawl
