#pragma once

#include <functional>
#include <string>

#include "base/files.h"
#include "store/backend.h"

namespace wikicrawl::lmdb {

/// Puts a new store in the place of a damaged one, which it never opens. No other process can write
/// meanwhile.
class Replacement {
 public:
  explicit Replacement(std::string folder);

  /// Has `fill` make the new store in an empty one. Returns the path under which the damaged file is kept.
  [[nodiscard]] std::string replace(const std::function<void(Backend&)>& fill) const;

 private:
  std::string folder_;
  ProcessLock writer_lock_;
};

}  // namespace wikicrawl::lmdb
