#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace wikicrawl {

struct DiskUse {
  std::uint64_t store_bytes = 0;
  std::uint64_t free_bytes = 0;
};

/// Returns nothing for a store on a server, or if the file system does not tell.
std::optional<DiskUse> disk_use_of(const std::string& location);

}  // namespace wikicrawl
