#include "store/disk_use.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

#include "store/backend.h"
#include "store/lmdb/environment.h"

namespace wikicrawl {

std::optional<DiskUse> disk_use_of(const std::string& location) {
  constexpr std::uint64_t kBytesOfABlock = 512;
  const std::string path = lmdb::data_path(location);
  struct stat file{};
  struct statvfs disk{};
  if (is_on_postgres(location) || stat(path.c_str(), &file) != 0 || statvfs(path.c_str(), &disk) != 0 ||
      disk.f_blocks == 0)
    return std::nullopt;
  return DiskUse{static_cast<std::uint64_t>(file.st_blocks) * kBytesOfABlock,
                 std::uint64_t{disk.f_bavail} * disk.f_frsize};
}

}  // namespace wikicrawl
