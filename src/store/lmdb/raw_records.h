#pragma once

#include <memory>
#include <string>

#include "store/salvage.h"

namespace wikicrawl::lmdb {

/// Nobody may write the store meanwhile.
std::unique_ptr<RawRecords> raw_records(const std::string& folder);

}  // namespace wikicrawl::lmdb
