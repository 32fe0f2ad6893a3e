#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "extract/dictionary/edition.h"

namespace wikicrawl {

struct TemplateCall {
  std::string name;  ///< In lower case, with spaces.
  std::string_view written_name;
  std::vector<std::string_view> positional;
  std::vector<std::pair<std::string_view, std::string_view>> named;

  /// By name or by number from 1; empty if it is missing.
  [[nodiscard]] std::string_view argument(std::string_view key) const;
};

/// Where a call stands, which tells what an unlisted template is.
struct TemplatePlace {
  std::string_view page_title;
  bool in_heading = false;
  bool starts_line = false;
  bool follows_entry_heading = false;
};

/// HTML in the edition's own markup for a template that its table or data/templates.tsv lists, and
/// nothing for most others. `edition` may be null.
std::string render_template(TemplateCall& call, const TemplatePlace& place, const Edition* edition);

}  // namespace wikicrawl
