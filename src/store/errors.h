#pragma once

#include "wikicrawl/error.h"

namespace wikicrawl {

/// The store's server cannot be reached. A later call may work.
struct StoreUnavailable : Error {
  using Error::Error;
};

/// A newer release wrote the store, or one of its records. That is no damage.
struct NewerStore : Error {
  using Error::Error;
};

}  // namespace wikicrawl
