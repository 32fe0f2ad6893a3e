#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wikicrawl/page.h"

namespace wikicrawl {

/// Raise it with every change that gives another result for some page.
inline constexpr std::uint32_t kExtractorVersion = 2;

/// From byte `begin` up to the next run, a page's text is in this language. Empty means the page's own.
struct LanguageRun {
  std::uint32_t begin = 0;
  std::string lang;

  bool operator==(const LanguageRun&) const = default;
};

/// All that is extracted from one page.
struct Article {
  Page page;
  std::vector<LanguageRun> runs;
  std::vector<Entry> entries;
  /// The links that are not followed: those of a dump's page, or of a --category's member.
  std::vector<std::string> linked_titles;
};

}  // namespace wikicrawl
