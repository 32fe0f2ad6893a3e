#pragma once

#include <xapian.h>

#include <string>
#include <string_view>

// What the index of texts and its queries agree on.
namespace wikicrawl::terms {

inline constexpr const char* kTitlePrefix = "S";
/// Of the language that a page is written in, by which it was stemmed.
inline constexpr const char* kStemmerPrefix = "XS";

/// Invisible, and no part of a word to Xapian.
inline constexpr const char* kWordBreak = "\u2063";

/// One that changes nothing, where Xapian has none for the language.
Xapian::Stem stemmer_for(std::string_view language);
/// For a language's code or name, as --lang matches it.
std::string language(std::string_view code_or_name);
std::string whole_title(std::string_view title);
/// Composed, without Cyrillic stress marks, which nobody types, and with kWordBreak behind an elision.
std::string readable(std::string_view text, std::string_view language);
/// The same in the letter case in which it is indexed.
std::string searchable(std::string_view text, std::string_view language);

}  // namespace wikicrawl::terms
