#pragma once

#include <string>
#include <string_view>

#include "base/strings.h"
#include "model/article.h"

namespace wikicrawl {

/// The language that a user asked for, by code or by name.
class LanguageChoice {
 public:
  /// Chooses a language by its code or name. An empty one chooses every language.
  explicit LanguageChoice(std::string_view typed = "");

  [[nodiscard]] bool is_any() const { return typed_.empty(); }
  /// Returns whether the program knows the language. If not, a dictionary may still have entries in it.
  [[nodiscard]] bool is_known() const { return is_any() || known_; }
  /// Returns the language's code; empty for a name that is not known.
  [[nodiscard]] const std::string& code() const { return code_; }

  [[nodiscard]] bool matches_tag(std::string_view tag) const;
  [[nodiscard]] bool matches(const Entry& entry) const { return matches(entry.lang_code, entry.lang); }
  [[nodiscard]] bool matches(std::string_view code, std::string_view name) const;
  /// Also takes the members of a macrolanguage, as Mandarin is one of Chinese.
  [[nodiscard]] bool includes(std::string_view code, std::string_view name) const;
  /// Returns whether a page is in the language. A dictionary page matches by its entries, any other by the
  /// language that it is written in.
  [[nodiscard]] bool matches_page(std::string_view page_language, const std::vector<Entry>& entries) const;

  /// Throws a usage Error for what can be no language, where there is no corpus to check against. It accepts
  /// unknown codes of three or more letters, as dictionaries have more languages than the program knows.
  void require_plausible(std::string_view option) const {
    if (!is_known() && code_.size() < 3) reject(option, {});
  }
  /// Throws the usage Error for an unknown language, with near matches from `more_names` too.
  [[noreturn]] void reject(std::string_view option, const Strings& more_names) const;

 private:
  std::string typed_;
  std::string folded_;
  std::string code_;
  bool known_;
};

}  // namespace wikicrawl
