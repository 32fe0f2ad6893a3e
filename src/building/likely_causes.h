#pragma once

#include <map>

#include "base/json_writer.h"
#include "building/page_differences.h"

namespace wikicrawl {

/// An edit that may have stopped a build.
struct LikelyCause {
  std::string title;  ///< Of a template or a module, or else a page's URL.
  std::optional<std::int64_t> revision;
  std::string evidence;

  [[nodiscard]] std::string describe() const;
};

/// The templates that the unedited pages have read and that have changed after `last_template_edit`, and then
/// the edited pages that changed the most words.
std::vector<LikelyCause> likely_causes(const Snapshot& snapshot, const PageDifferences& pages,
                                       std::uint64_t last_template_edit,
                                       const std::map<std::string, std::uint64_t>& words_by_page);

Json causes_json(const std::vector<LikelyCause>& causes);

}  // namespace wikicrawl
