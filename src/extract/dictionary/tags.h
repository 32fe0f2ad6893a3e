#pragma once

#include <bitset>
#include <span>

#include "base/strings.h"

namespace wikicrawl {

/// A set of the tags in data/tags.tsv.
using TagSet = std::bitset<256>;

/// Parses names of tags with spaces between them. Throws Error for an unknown one.
TagSet tags_named(std::string_view names);
/// Returns all tags of these categories, such as "case number".
TagSet tags_of_categories(std::string_view names);
std::span<const TagSet> tag_categories();
/// Returns the tags' names in alphabetical order, as wiktextract writes them.
Strings names_of(const TagSet& tags);

/// Adds those of `more` whose category `tags` still lacks.
void fill_in(TagSet& tags, const TagSet& more);

/// Returns the tags of a personal pronoun, or none for an article or a particle; null for any other word.
const TagSet* helper_word(std::string_view word, std::string_view language);

struct GrammarReading {
  TagSet tags;
  unsigned known_words = 0;
  unsigned unknown_words = 0;

  [[nodiscard]] bool is_all_grammar() const { return known_words > 0 && unknown_words == 0; }
};

/// Turns a text such as "1st person plural" into tags. It starts with the English words of data/tags.tsv.
class GrammarWords {
 public:
  GrammarWords();

  void add(std::string_view phrase, const TagSet& tags);
  /// Returns the longest phrase wins. With a language, its helper words count too.
  [[nodiscard]] GrammarReading read(std::string_view text, std::string_view language = "") const;

 private:
  struct Phrase {
    TagSet tags;
    bool is_whole = false;  ///< Otherwise it is only the start of a longer one.
  };

  StringMap<Phrase> phrases_;
};

}  // namespace wikicrawl
