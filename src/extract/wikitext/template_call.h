#pragma once

#include <string>

#include "extract/dictionary/edition.h"
#include "wikitext/page_source.h"

namespace wikicrawl {

/// The arguments of a missing template, as its stand-in reads them.
struct TemplateCall {
  explicit TemplateCall(const wikitext::MissingTemplateCall& missing);

  /// By name or by number from 1; empty if it is missing.
  [[nodiscard]] std::string_view argument(std::string_view key) const;
  /// "a, b" for a|b, but "a or b" for a|or|b, and "a b" for a|_|b.
  [[nodiscard]] std::string listed() const;
  /// What {{convert}} is given: "5 to 8 km" for 5|to|8|km|mi, and "6 ft 4 in" for 6|ft|4|in|m.
  [[nodiscard]] std::string measure() const;

  std::string name;  ///< In lower case, with spaces.
  std::string_view written_name;
  std::vector<std::string_view> positional;
  const std::vector<std::pair<std::string, std::string>>& named;
};

/// Where a call stands, which tells what an unlisted template is.
struct TemplatePlace {
  [[nodiscard]] bool in_heading() const;
  [[nodiscard]] bool starts_line() const;
  [[nodiscard]] bool follows_entry_heading(const Edition& edition) const;

  std::string_view page_title;
  std::optional<std::string_view> preceding_text;
};

}  // namespace wikicrawl
