#pragma once

#include <optional>
#include <string>

#include "base/files.h"

namespace wikicrawl::lmdb {

/// Makes one process the store's writer. The kernel releases it however that process ends.
class WriterLock {
 public:
  /// Throws Error at once, naming the process that holds it.
  explicit WriterLock(const std::string& folder);

  /// The process id of the holder. It takes no lock, so it never gets in a writer's way.
  static std::optional<int> holder(const std::string& folder);

 private:
  FileDescriptor file_;
};

}  // namespace wikicrawl::lmdb
