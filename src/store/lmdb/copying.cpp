#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "store/lmdb/draft_store.h"
#include "store/lmdb/environment.h"
#include "store/lmdb/lmdb_store.h"

namespace wikicrawl::lmdb {

std::uint64_t back_up(const std::string& folder, const std::string& target) {
  const auto source = lmdb::open_store(folder, Access::Read);
  if (lmdb::store_exists(target))
    fail_usage(fmt::format("{} already holds a store, which is left as it is", target), "Name a new folder.");
  DraftStore draft(target);
  Output copy(data_path(draft.folder()));
  Environment::open(folder, false)->copy_to(copy.descriptor(), target);
  copy.finish();
  finish_copy(*lmdb::open_store(draft.folder(), Access::Write), folder);
  draft.move_into_place();
  return std::filesystem::file_size(data_path(target));
}

Sizes compact(const std::string& folder) {
  std::unique_ptr<Store> writer = lmdb::open_store(folder, Access::Write);
  const std::uint64_t before = std::filesystem::file_size(data_path(folder));
  std::shared_ptr<Environment> environment = Environment::open(folder, true);
  // LMDB's lock file describes the old data, so nobody may have it open when the new data comes.
  environment->keep_others_out();
  Output copy(data_path(folder));
  environment->copy_to(copy.descriptor(), folder);
  copy.finish();
  return {before, std::filesystem::file_size(data_path(folder))};
}

}  // namespace wikicrawl::lmdb
