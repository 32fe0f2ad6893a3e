#pragma once

#include <lmdb.h>

#include <cstdint>

namespace wikicrawl::lmdb {

/// Returns the bytes that the data file lacks for this read transaction. Touching one would end the process.
std::uint64_t missing_bytes(MDB_txn* txn);

}  // namespace wikicrawl::lmdb
