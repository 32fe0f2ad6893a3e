#pragma once

#include <xapian.h>

#include <string>
#include <string_view>

// The terms and normalisation that text indexing and querying share.
namespace wikicrawl::terms {

inline constexpr const char* kTitlePrefix = "S";
/// Prefixes the words of a redirect's title, which are all that its document has.
inline constexpr const char* kRedirectPrefix = "R";
/// Prefixes the language that a page is written in, and was stemmed in.
inline constexpr const char* kStemmerPrefix = "XS";

/// An invisible character that Xapian treats as a word boundary.
inline constexpr const char* kWordBreak = "\u2063";

/// Returns the language's stemmer, or one that does nothing if Xapian has none.
Xapian::Stem stemmer_for(std::string_view language);
/// Returns the term for a language's code or name, as --lang matches it.
std::string language(std::string_view code_or_name);
std::string whole_title(std::string_view title);
std::string whole_redirect(std::string_view title);
/// Returns the term that only this page has.
std::string page(std::uint64_t id);
/// Returns the text in NFC, without Cyrillic stress marks (nobody types them), and with kWordBreak after an
/// elision.
std::string readable(std::string_view text, std::string_view language);
/// Returns the readable() text in lower case, as it is indexed.
std::string searchable(std::string_view text, std::string_view language);

}  // namespace wikicrawl::terms
