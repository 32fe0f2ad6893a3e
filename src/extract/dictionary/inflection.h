#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds to an entry's `inflections`, and to its `forms`: each once, without the word itself and without
/// auxiliaries. Articles and pronouns are in neither.
class FormCollector {
 public:
  /// Where a text stands, and what is known of it.
  struct Place {
    const html::Node& scope;
    TagSet tags{};
    Strings labels{};
    /// Its words may be anything, so only those that look like the entry's word count.
    bool needs_likeness = false;
  };

  FormCollector(const Edition& edition, Entry& entry) : edition_(edition), entry_(entry) {}

  /// Adds the form in `text`, which may list several.
  void add(std::string_view text, const Place& place);
  /// Returns an element's text without transliterations, footnote marks and the like.
  [[nodiscard]] std::string text_of(const html::Node& scope) const;
  [[nodiscard]] bool is_full() const;

 private:
  void add_phrase(std::string_view phrase, const Place& place);
  void add_inflection(const std::string& form, const TagSet& tags);

  const Edition& edition_;
  Entry& entry_;
};

/// Returns whether they share their first letter or three letters in a row.
bool resembles(std::string_view form, std::string_view word);

}  // namespace wikicrawl
