#pragma once

#include <sys/types.h>

#include <filesystem>

namespace wikicrawl {

/// Returns the permissions that a copy of this file or folder must not have, as a umask: all of those who
/// cannot read it. Zero if it does not exist.
mode_t denied_by(const std::filesystem::path& source);

/// Returns the umask for private data that belongs to this group. It lets in the owner, and the group of the
/// systemd units.
mode_t private_umask(gid_t group);

/// Scope guard for add_to_umask(). When the last one in the process ends, the umask is as it was before.
class UmaskScope {
 public:
  UmaskScope();
  UmaskScope(const UmaskScope&) = delete;
  UmaskScope& operator=(const UmaskScope&) = delete;
  ~UmaskScope();
};

/// Takes these permissions from every file that the process makes, until no UmaskScope is left.
void add_to_umask(mode_t denied);
/// Returns what add_to_umask() has taken. A replaced file loses this too, but not what the user's own umask
/// takes.
[[nodiscard]] mode_t added_umask();

/// Narrows a file or folder to private_umask(), if it exists. Returns false if it may not.
bool make_private(const std::filesystem::path& path);

}  // namespace wikicrawl
