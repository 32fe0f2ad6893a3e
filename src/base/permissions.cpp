#include "base/permissions.h"

#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>

namespace wikicrawl {
namespace {

constexpr const char* kServiceGroup = "wikicrawl";

std::atomic<mode_t>& added() {
  static std::atomic<mode_t> mask = 0;
  return mask;
}

}  // namespace

mode_t denied_by(const std::filesystem::path& source) {
  struct stat file{};
  if (stat(source.c_str(), &file) != 0 || (!S_ISDIR(file.st_mode) && !S_ISREG(file.st_mode))) return 0;
  const mode_t may_read = file.st_mode & (S_ISDIR(file.st_mode) ? 0011U : 0044U);
  if ((may_read & S_IRWXO) != 0) return 0;
  // The copy belongs to the group of this process, which may have other members.
  return (may_read & S_IRWXG) != 0 && file.st_gid == getegid() ? S_IRWXO : S_IRWXG | S_IRWXO;
}

mode_t private_umask(gid_t group) {
  struct group entry{};
  struct group* found = nullptr;
  std::array<char, 16384> buffer{};
  getgrnam_r(kServiceGroup, &entry, buffer.data(), buffer.size(), &found);
  return found != nullptr && found->gr_gid == group ? S_IRWXO : S_IRWXG | S_IRWXO;
}

void add_to_umask(mode_t denied) {
  if ((added().fetch_or(denied) & denied) == denied) return;
  umask(umask(S_IRWXG | S_IRWXO) | denied);  // It can only be read by setting it.
}

mode_t added_umask() { return added(); }

bool make_private(const std::filesystem::path& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return true;
  const mode_t denied = private_umask(file.st_gid);
  return (file.st_mode & denied) == 0 || chmod(path.c_str(), file.st_mode & ALLPERMS & ~denied) == 0;
}

}  // namespace wikicrawl
