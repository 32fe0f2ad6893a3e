#pragma once

#include "building/checks.h"
#include "building/likely_causes.h"
#include "library/build_outputs.h"
#include "library/call.h"
#include "library/reading.h"

namespace wikicrawl {

/// Why a draft must not be published.
struct Objections {
  std::vector<Check> checks;  ///< Empty if it may be.
  std::vector<LikelyCause> causes{};
  bool is_written = true;  ///< False if there is nothing to review.
};

/// Writes every output and the manifest into the folder's draft, and checks them.
Objections write_draft(const std::vector<PlannedOutput>& outputs, const Reading& corpus,
                       const BuildOptions& limits, const BuildFolder& folder, const Call& call);

/// Returns whether the build was made from the corpus as it is now.
bool is_of_this_corpus(const Build& build, const Snapshot& snapshot);

}  // namespace wikicrawl
