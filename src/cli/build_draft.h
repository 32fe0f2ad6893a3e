#pragma once

#include "building/checks.h"
#include "building/likely_causes.h"
#include "cli/build_outputs.h"

namespace wikicrawl::cli {

/// Why a draft must not be published.
struct Objections {
  std::vector<Check> checks;  ///< Empty if it may be.
  std::vector<LikelyCause> causes{};
  bool is_written = true;  ///< False if there is nothing to review.
};

/// Writes every output and the manifest into the folder's draft, and checks them.
Objections write_draft(const std::vector<BuildOutput>& outputs, const CorpusReader& corpus,
                       const BuildOptions& limits, const BuildFolder& folder);

/// Whether the build was made from the corpus as it is now.
bool is_of_this_corpus(const Build& build, const Snapshot& snapshot);

}  // namespace wikicrawl::cli
