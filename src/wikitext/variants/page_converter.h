#pragma once

#include <optional>
#include <string>

#include "wikitext/page_cache.h"
#include "wikitext/variants/replacements.h"
#include "wikitext/variants/rule.h"
#include "wikitext/variants/script_converter.h"

namespace wikicrawl::wikitext {

/// Returns the wiki's own table for a variant, from the page MediaWiki:Conversiontable/VARIANT and its
/// subpages.
Replacements read_conversion_table(std::string_view variant, PageCache& pages, PageState& state);

/// Resolves one page's -{ }- markup, on the wikis that have it, and converts its text to a variant.
class VariantConverter {
 public:
  /// Makes a converter for one page. With an empty `variant`, text keeps the script that it was written in.
  /// `table` is the wiki's own.
  VariantConverter(const Language& language, std::string_view variant, const Replacements& table);

  /// Converts a page's HTML to the variant. Without `converts_text`, it only resolves the markup.
  std::string convert_page(std::string html, bool converts_text);
  /// Converts a title or a category's name by the rules of the page.
  [[nodiscard]] std::string convert_name(std::string_view name) const;
  /// Returns what the page's markup gives as its title.
  [[nodiscard]] const std::optional<std::string>& own_title() const { return title_; }

 private:
  /// Returns what the markup shows.
  std::string apply_rule(std::string_view markup);
  void change_rules(const ConversionRule& rule, bool adds);
  /// Leaves tags, character references, addresses and code as they are.
  std::string convert_html(std::string_view html);
  [[nodiscard]] std::string convert_text(std::string_view text) const;

  Strings variants_;  ///< All of the language's.
  Strings wanted_;
  const ScriptConverter* script_;
  const Replacements& table_;
  Replacements rules_;
  std::optional<std::string> title_;
  bool converts_text_ = false;
  std::string_view awaited_end_;  ///< What ends the tag or the element of code that the text is within.
};

}  // namespace wikicrawl::wikitext
