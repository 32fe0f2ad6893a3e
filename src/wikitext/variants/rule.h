#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/strings.h"

namespace wikicrawl::wikitext {

/// One piece of -{ }- markup, such as "A|zh-cn:a; zh-tw:b".
class ConversionRule {
 public:
  /// One text for one variant. `from` is empty unless it is written like "from=>zh-tw:text".
  struct Choice {
    std::string_view from;
    std::string variant;
    std::string_view text;
  };

  /// Parses a rule. `variants` are all that the language has.
  ConversionRule(std::string_view markup, const Strings& variants);

  [[nodiscard]] bool has_flag(std::string_view flag) const { return has(flags_, flag); }
  /// Returns the best for the first of `wanted`, which are a variant and its fallbacks. Null if none fits.
  [[nodiscard]] const Choice* choice_for(const Strings& wanted) const;
  /// Returns the text for the first of the `wanted` variants that the rule has, else its first choice, else
  /// its body.
  [[nodiscard]] std::string_view text_for(const Strings& wanted) const;
  [[nodiscard]] bool is_shown() const;

  std::vector<Choice> choices;

 private:
  std::vector<std::string_view> flags_;
  std::string_view body_;
};

}  // namespace wikicrawl::wikitext
