#pragma once

#include <sys/types.h>

#include <filesystem>

namespace wikicrawl {

/// The permissions that a copy of this file or folder must not have, as a umask: all of those who cannot read
/// it. Zero if it does not exist.
mode_t denied_by(const std::filesystem::path& source);

/// The umask for private data that belongs to this group. It lets in the owner, and the group of the systemd
/// units.
mode_t private_umask(gid_t group);

/// Takes these permissions from every file that the process makes from now on.
void add_to_umask(mode_t denied);
/// What add_to_umask() has taken. A replaced file loses this too, but not what the user's own umask takes.
[[nodiscard]] mode_t added_umask();

/// Narrows a file or folder to private_umask(), if it exists. Returns false if it may not.
bool make_private(const std::filesystem::path& path);

}  // namespace wikicrawl
