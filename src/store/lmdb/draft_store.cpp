#include "store/lmdb/draft_store.h"

#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "store/lmdb/environment.h"

namespace wikicrawl::lmdb {

DraftStore::DraftStore(std::string target_folder)
    : target_(std::move(target_folder)), folder_(target_ + "/wikicrawl-draft.tmp") {
  std::error_code error;
  std::filesystem::remove_all(folder_, error);
  std::filesystem::create_directories(folder_, error);
  if (error)
    fail(fmt::format("cannot create the folder {}: {}", folder_, error.message()),
         "Check the path and its permissions.");
}

DraftStore::~DraftStore() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void DraftStore::move_into_place() const {
  std::filesystem::rename(data_path(folder_), data_path(target_));
  sync_folder(target_);
}

}  // namespace wikicrawl::lmdb
