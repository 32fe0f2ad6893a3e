#pragma once

#include "base/strings.h"
#include "options/arguments.h"
#include "wikicrawl/build.h"

namespace wikicrawl {

/// An output of a build whose options have been checked.
struct PlannedOutput : BuildOutput {
  Strings required{};   ///< The words of its own `require_words`, and of the build's.
  Strings forbidden{};  ///< The same for `forbid_words`.

  /// Hashes the options that decide its content.
  [[nodiscard]] std::uint64_t hash_of_options() const;

  /// Runs `work`, and adds to an Error where its option was written.
  template <typename Work>
  auto with_origin(const Work& work) const try {
    return work();
  } catch (const Error& error) {
    const auto found = origins.find(error.option());
    throw located(error, found == origins.end() ? "" : found->second);
  }
};

/// Checks every output, so that a mistake shows before hours of crawling. Throws a usage Error.
std::vector<PlannedOutput> plan_outputs(const BuildOptions& options);

}  // namespace wikicrawl
