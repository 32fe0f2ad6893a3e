#pragma once

#include "extract/dictionary/cell_phrases.h"
#include "extract/dictionary/footnotes.h"

namespace wikicrawl {

/// Adds to an entry's `inflections`, and to its `forms`: each once, without the word itself and without
/// auxiliaries. Articles and pronouns are in neither. It counts each word under the rule that took it.
class FormCollector {
 public:
  /// What is known of a text from where it stands.
  struct Place {
    TagSet tags{};
    Strings labels{};
    /// The markup that a word needs, unless it looks like the entry's word.
    CellWord::Markup proof = CellWord::Markup::None;
  };

  FormCollector(const Edition& edition, Entry& entry, UnknownParts& unknown, Footnotes footnotes = {})
      : edition_(edition), entry_(entry), unknown_(unknown), footnotes_(std::move(footnotes)) {}

  /// Adds the forms in an element.
  void add(const html::Node& scope, const Place& place);
  void add(const std::vector<CellPhrase>& phrases, const Place& place);
  /// Counts the words of a text that holds no form.
  void pass_over(std::string_view text, WordRule rule);

 private:
  void add_words(std::vector<CellWord> words, const Place& place, const std::string& romanization);
  /// Removes articles and pronouns, whose person and number go to `tags`.
  void remove_helpers(std::vector<CellWord>& words, TagSet& tags);
  void add_form(const std::string& form, const Strings& labels);
  void add_inflection(Inflection inflection, const TagSet& tags);

  const Edition& edition_;
  Entry& entry_;
  UnknownParts& unknown_;
  const Footnotes footnotes_;
  const std::size_t earlier_labelled_forms_ = entry_.labelled_forms.size();
};

/// Returns whether they share their first letter or three letters in a row.
bool resembles(std::string_view form, std::string_view word);

}  // namespace wikicrawl
