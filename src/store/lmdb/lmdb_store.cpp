#include "store/lmdb/lmdb_store.h"

#include <unistd.h>

#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "store/lmdb/environment.h"

namespace wikicrawl::lmdb {
namespace {

/// The base keeps the environment until the transaction has ended.
class Reading final : private std::shared_ptr<Environment>, public Txn {
 public:
  explicit Reading(const std::shared_ptr<Environment>& environment)
      : shared_ptr(environment), Txn(*environment, false) {}
};

class LmdbStore final : public Backend {
 public:
  LmdbStore(std::string folder, Access access) : folder_(std::move(folder)) {
    if (access != Access::Read) lock_ = lock_for_writing(folder_);
    environment_ = Environment::open(folder_, access != Access::Read);
    if (!environment_) fail_for_missing_store(folder_);
  }

  [[nodiscard]] const std::string& location() const override { return folder_; }

  [[nodiscard]] std::unique_ptr<KeyValues> read_keys() const override {
    return std::make_unique<Reading>(environment_);
  }

  void write_keys(const std::function<void(KeyValues&)>& change) override {
    if (!lock_) fail(fmt::format("the store {} was opened for reading only", folder_));
    environment_->write(change);
  }

  [[nodiscard]] std::optional<int> writer() const override {
    return ProcessLock::holder(writer_lock_path(folder_));
  }

  [[nodiscard]] bool is_replaced() const override { return environment_->is_replaced(); }

  [[nodiscard]] std::string index_folder() const override {
    const std::string own = folder_ + "/indexes";
    const bool may_write = access((std::filesystem::exists(own) ? own : folder_).c_str(), W_OK) == 0;
    return may_write ? own : cache_folder(std::filesystem::canonical(folder_).string());
  }

 private:
  std::string folder_;
  std::optional<ProcessLock> lock_;
  std::shared_ptr<Environment> environment_;
};

}  // namespace

bool store_exists(const std::string& folder) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(data_path(folder), error);
  return size != 0 && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory;
}

std::unique_ptr<Backend> open_store(const std::string& folder, Access access) {
  if (access != Access::Create && !lmdb::store_exists(folder)) fail_for_missing_store(folder);
  std::error_code error;
  if (access == Access::Create) std::filesystem::create_directories(folder, error);
  if (error)
    fail(fmt::format("cannot create the store {}: {}", folder, error.message()),
         "Check --store, which names a folder.");
  return std::make_unique<LmdbStore>(folder, access);
}

}  // namespace wikicrawl::lmdb
