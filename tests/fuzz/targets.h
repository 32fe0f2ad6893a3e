#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wikicrawl::testing {

/// A parser under test. It may throw Error; any other exception, a crash or a broken property is a finding.
struct FuzzTarget {
  std::string name;
  void (*run)(std::string_view input);
  std::vector<std::string> seeds;
};

const std::vector<FuzzTarget>& fuzz_targets();

/// False if the target refused the input with an Error.
bool run_target(const FuzzTarget& target, std::string_view input);

}  // namespace wikicrawl::testing
