#pragma once

#include <cstdlib>
#include <string>
#include <utility>

#include "base/strings.h"

namespace wikicrawl::testing {

inline std::string setting(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return value != nullptr ? value : otherwise;
}

/// The first and the last, from WIKICRAWL_SEEDS=FIRST-LAST or else from `usual`.
inline std::pair<std::int64_t, std::int64_t> seed_range(const char* usual) {
  const std::string range = setting("WIKICRAWL_SEEDS", usual);
  const std::int64_t first = parse_integer(before(range, "-")).value();
  return {first, parse_integer(after(range, "-")).value_or(first)};
}

}  // namespace wikicrawl::testing
