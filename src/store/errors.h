#pragma once

#include <string_view>

#include "wikicrawl/error.h"

namespace wikicrawl {

inline constexpr std::string_view kRepairAdvice =
    "'wikicrawl check' names what is damaged. Run 'wikicrawl repair', or restore a backup.";

/// The store's server cannot be reached. A later call may work.
struct StoreUnavailable : Error {
  StoreUnavailable(std::string_view cause, std::string_view advice)
      : Error(Kind::Unavailable, cause, advice) {}
};

/// A reader could not hold its snapshot against a writer. That is no damage.
struct SnapshotLost : Error {
  SnapshotLost(std::string_view cause, std::string_view advice) : Error(Kind::Failure, cause, advice) {}
};

/// Another version of LMDB wrote the store's file. That is no damage.
struct OtherLmdbVersion : Error {
  OtherLmdbVersion(std::string_view cause, std::string_view advice) : Error(Kind::Failure, cause, advice) {}
};

/// A newer release wrote the store, or one of its records. That is no damage.
struct NewerStore : Error {
  NewerStore(std::string_view cause, std::string_view advice) : Error(Kind::Newer, cause, advice) {}
};

}  // namespace wikicrawl
