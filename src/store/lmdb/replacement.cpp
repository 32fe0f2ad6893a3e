#include "store/lmdb/replacement.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "base/error.h"
#include "store/lmdb/draft_store.h"
#include "store/lmdb/environment.h"
#include "store/lmdb/lmdb_store.h"

namespace wikicrawl::lmdb {

Replacement::Replacement(std::string folder)
    : folder_(std::move(folder)), writer_lock_(lock_for_writing(folder_)) {}

std::string Replacement::replace(const std::function<void(Backend&)>& fill) const {
  const FileDescriptor folder(open(folder_.c_str(), O_RDONLY | O_CLOEXEC));
  keep_others_out(folder, folder_);
  const DraftStore draft(folder_);
  fill(*lmdb::open_store(draft.folder(), Access::Create));

  const std::string data = data_path(folder_);
  struct stat old{};
  // A repair by root must leave a store that its owner can write.
  if (stat(data.c_str(), &old) != 0 || chmod(data_path(draft.folder()).c_str(), old.st_mode) != 0 ||
      (geteuid() == 0 && chown(data_path(draft.folder()).c_str(), old.st_uid, old.st_gid) != 0))
    fail(
        fmt::format("cannot give the repaired store the permissions of {}: {}", data, system_message(errno)));
  std::string kept = data + ".damaged";
  for (int number = 2; std::filesystem::exists(kept); ++number)
    kept = fmt::format("{}.damaged-{}", data, number);
  // With a link, data.mdb exists at every moment. Not every file system has them.
  if (link(data.c_str(), kept.c_str()) != 0) std::filesystem::copy_file(data, kept);
  draft.move_into_place();
  return kept;
}

}  // namespace wikicrawl::lmdb
