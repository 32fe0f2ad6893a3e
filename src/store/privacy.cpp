#include "store/privacy.h"

#include <sys/stat.h>

#include "base/log.h"
#include "base/permissions.h"
#include "store/backend.h"
#include "store/lmdb/environment.h"

namespace wikicrawl {

void make_files_private(const Store& store, const std::string& location) {
  Strings paths{store.index_folder()};
  if (!is_on_postgres(location)) {
    // The folder guards all that is in it, and the data file keeps its mode when it is moved out.
    paths.insert(paths.end(), {location, lmdb::data_path(location)});
  }
  for (const std::string& path : paths) {
    if (!make_private(path))
      log::warn(
          "{} holds pages that need a login, and others can read it. Its owner should run 'chmod go= {}'.",
          path, path);
  }
}

bool is_private_store(const std::string& location) try {
  if (!store_exists(location)) return false;
  const auto store = open_backend(location, Access::Read);
  constexpr std::uint32_t kFirstFormatWithLogins = 2;
  return read_format(*store->read_keys(), location) >= kFirstFormatWithLogins &&
         store->snapshot()->is_private();
} catch (const Error&) {
  // The caller's own use of the store reports the cause. A folder still has its permissions to go by.
  return is_on_postgres(location);
}

void keep_private(const std::string& location) {
  inherit_permissions(location);
  if (is_private_store(location)) add_to_umask(private_umask(getegid()));
}

void inherit_permissions(const std::string& location) {
  if (is_on_postgres(location)) return;
  const std::string data = lmdb::data_path(location);
  struct stat file{};
  const mode_t unwritable = stat(data.c_str(), &file) == 0 ? ~file.st_mode & (S_IWGRP | S_IWOTH) : 0;
  add_to_umask(denied_by(location) | denied_by(data) | unwritable);
}

}  // namespace wikicrawl
