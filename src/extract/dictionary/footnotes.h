#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"

namespace wikicrawl {

/// The labels that the notes of an inflection table give to forms, as in "² Colloquial."
class Footnotes {
 public:
  Footnotes() = default;
  /// Reads the notes in and below the table.
  Footnotes(const html::Node& table, const Edition& edition);

  [[nodiscard]] Strings labels_of(std::string_view mark) const;

 private:
  void read(const html::Node& element, const Edition& edition);
  void add_lines(std::string_view text, const Edition& edition);

  StringMap<Strings> labels_;
};

/// Removes signs such as * and ² from both ends of a word, and adds them to `marks`, with plain digits.
std::string_view without_note_marks(std::string_view word, Strings* marks = nullptr);

/// Returns the labels that a note starts with: "Now rare or dialectal; see X" has two. "Some rare dialects
/// differ" has none. With `must_be_all`, it returns none if more follows.
Strings known_labels(std::string_view text, const Edition& edition, bool must_be_all = true);

}  // namespace wikicrawl
