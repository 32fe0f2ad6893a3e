#include "base/permissions.h"

#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <mutex>

namespace wikicrawl {
namespace {

constexpr const char* kServiceGroup = "wikicrawl";

struct Narrowing {
  std::mutex mutex;
  int scopes = 0;
  mode_t denied = 0;
  mode_t new_bits = 0;  ///< Those of `denied` that the umask did not have.
};

Narrowing& narrowing() {
  static Narrowing state;
  return state;
}

/// Returns the umask, which can only be read by setting it. The caller sets it again.
mode_t take_umask() { return umask(S_IRWXG | S_IRWXO); }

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

UmaskScope::UmaskScope() {
  const std::scoped_lock lock(narrowing().mutex);
  ++narrowing().scopes;
}

UmaskScope::~UmaskScope() {
  Narrowing& state = narrowing();
  const std::scoped_lock lock(state.mutex);
  if (--state.scopes > 0) return;
  if (state.new_bits != 0) umask(take_umask() & ~state.new_bits);
  state.denied = state.new_bits = 0;
}

void add_to_umask(mode_t denied) {
  Narrowing& state = narrowing();
  const std::scoped_lock lock(state.mutex);
  if ((state.denied & denied) == denied) return;
  const mode_t before = take_umask();
  umask(before | denied);
  state.denied |= denied;
  state.new_bits |= denied & ~before;
}

mode_t added_umask() {
  const std::scoped_lock lock(narrowing().mutex);
  return narrowing().denied;
}

bool make_private(const std::filesystem::path& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return true;
  const mode_t denied = private_umask(file.st_gid);
  return (file.st_mode & denied) == 0 || chmod(path.c_str(), file.st_mode & ALLPERMS & ~denied) == 0;
}

}  // namespace wikicrawl
