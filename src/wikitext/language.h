#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "wikitext/magic_words.h"

namespace wikicrawl::wikitext {

/// How wikitext is written and formatted in one of MediaWiki's languages, by data/wiki_languages.tsv.
class Language {
 public:
  /// Returns the language with this code. Any code is accepted; what it lacks comes from its fallbacks and
  /// from English. Safe on any thread.
  static const Language& of(std::string_view code);
  /// Returns the code of every language of the table, in order.
  static const std::vector<std::string_view>& all_codes();
  static bool is_known(std::string_view code);

  explicit Language(std::string code);

  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] const Strings& fallbacks() const { return fallbacks_; }
  /// Returns the fallbacks, with English only if the language itself names it.
  [[nodiscard]] const Strings& own_fallbacks() const { return own_fallbacks_; }
  /// Returns a value of the language's table; empty if it has none.
  [[nodiscard]] std::string_view fact(std::string_view key) const;
  /// Returns an item of a list such as "months", from 0.
  [[nodiscard]] std::string_view item(std::string_view key, std::size_t index) const;

  [[nodiscard]] const MagicWords& magic_words() const { return magic_words_; }

  /// Groups the digits of each number in the text, and uses the language's own digits and separators.
  [[nodiscard]] std::string format_number(std::string_view text, bool with_groups = true) const;
  [[nodiscard]] std::string parse_formatted_number(std::string_view text) const;
  /// Returns which of `count` forms, in CLDR's order, goes with the number.
  [[nodiscard]] std::size_t plural_form(double number, std::size_t count) const;

  static std::string upper_case(std::string_view text);
  static std::string lower_case(std::string_view text);
  [[nodiscard]] std::string upper_case_first(std::string_view text) const;
  [[nodiscard]] std::string lower_case_first(std::string_view text) const;

 private:
  [[nodiscard]] std::string group_digits(std::string_view digits) const;

  std::string code_;
  Strings own_fallbacks_;
  Strings fallbacks_;
  StringMap<std::vector<std::string_view>> facts_;  ///< The language's own value first, then its fallbacks'.
  MagicWords magic_words_;
};

/// Returns a language's name in the one with the code `named_in`, or in its own if that is empty. Empty for
/// an unknown language.
std::string name_of_language(std::string_view code, std::string_view named_in);

/// Returns the standard tag for one of MediaWiki's codes, such as "sr-Latn" for "sr-el".
std::string bcp47_code(std::string_view code);

}  // namespace wikicrawl::wikitext
