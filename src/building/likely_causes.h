#pragma once

#include <map>

#include "base/json_writer.h"
#include "building/page_differences.h"
#include "wikicrawl/build.h"

namespace wikicrawl {

/// Returns the templates that the unedited pages have read and that have changed after `last_template_edit`,
/// and then the edited pages that changed the most words.
std::vector<LikelyCause> likely_causes(const Snapshot& snapshot, const PageDifferences& pages,
                                       std::uint64_t last_template_edit,
                                       const std::map<std::string, std::uint64_t>& words_by_page);

Json causes_json(const std::vector<LikelyCause>& causes);

}  // namespace wikicrawl
