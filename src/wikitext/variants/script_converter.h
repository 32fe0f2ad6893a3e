#pragma once

#include <string>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl::wikitext {

/// Converts plain text to one variant of its language: Chinese by OpenCC, and Serbian letter by letter. Safe
/// on any thread.
class ScriptConverter {
 public:
  virtual ~ScriptConverter() = default;

  /// Returns the converter to a variant, or null if there is none. The first call for one reads files, and
  /// throws Error if it cannot.
  static const ScriptConverter* to(std::string_view variant);

  [[nodiscard]] virtual std::string convert(std::string_view text) const = 0;
  /// Returns whether a page is written in the variant already. Its words in another script are then meant so.
  [[nodiscard]] virtual bool is_written_in_it(std::string_view /*page*/) const { return false; }
};

/// Returns the language's variants that have a ScriptConverter, or those of all languages if it is empty.
Strings convertible_variants(std::string_view language);
/// Returns those of them that stand for its two scripts, or none.
Strings script_variants(std::string_view language);
/// Returns the variant, and then those whose rules hold where it has none.
Strings variant_with_fallbacks(std::string_view variant);

}  // namespace wikicrawl::wikitext
