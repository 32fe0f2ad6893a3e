#pragma once

#include <lmdb.h>

#include <cstdint>
#include <string>

namespace wikicrawl::lmdb {

/// While a reader holds a snapshot, LMDB reuses no page that was freed since, so every commit grows the file.
/// This warns of that, and names the process.
class StaleReaderWatch {
 public:
  void on_commit(MDB_env* env, const std::string& folder);

 private:
  std::uint64_t snapshot_ = 0;  ///< The oldest that was held at the last look.
  std::uint64_t size_then_ = 0;
  std::uint64_t growth_warned_of_ = 0;
};

}  // namespace wikicrawl::lmdb
