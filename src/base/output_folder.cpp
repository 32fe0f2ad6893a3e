#include "base/output_folder.h"

#include <fcntl.h>

#include <cstdio>

#include "base/error.h"

namespace wikicrawl {
namespace {

namespace fs = std::filesystem;

fs::path checked_folder(const std::string& path, const std::function<bool(const std::string&)>& is_own) {
  fs::path folder = fs::weakly_canonical(fs::absolute(path));
  if (!folder.has_filename()) folder = folder.parent_path();
  if (!fs::exists(folder)) return folder;
  if (!fs::is_directory(folder)) fail_usage(fmt::format("{} is a file", path), "Name a folder.");
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string file = entry.path().lexically_relative(folder);
    if (!entry.is_directory() && !is_own(file))
      fail_usage(
          fmt::format("{} would be replaced, and holds {}, which this command did not write", path, file),
          "Name a new folder.");
  }
  return folder;
}

/// Creates the folder for unfinished files. Its name is fixed, so that the next run removes what a kill has
/// left.
fs::path made_workspace(const fs::path& folder) {
  fs::path workspace = folder.parent_path() / ("." + folder.filename().string() + ".part");
  std::error_code error;
  fs::create_directory(workspace, error);
  if (error)
    fail(fmt::format("cannot write {}: {}", folder.string(), error.message()),
         "Check the path and its permissions.");
  return workspace;
}

}  // namespace

OutputFolder::OutputFolder(const std::string& path,
                           const std::function<bool(const std::string& file)>& is_own)
    : path_(checked_folder(path, is_own)), workspace_(made_workspace(path_)), lock_(workspace_ / "lock") {
  if (!lock_) fail(fmt::format("another process is writing {}", path), "Wait for it to end.");
  fs::remove_all(workspace_ / "new");
  fs::remove_all(workspace_ / "old");
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(workspace_, ignored);
}

std::string OutputFolder::path_of(const std::string& file) const {
  const fs::path path = workspace_ / "new" / file;
  fs::create_directories(path.parent_path());
  return path;
}

void OutputFolder::finish() {
  const fs::path draft = workspace_ / "new";
  if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, path_.c_str(), RENAME_EXCHANGE) != 0) {
    if (fs::exists(path_)) fs::rename(path_, workspace_ / "old");  // NFS cannot exchange two names.
    fs::rename(draft, path_);
  }
  sync_folder(path_.parent_path());
}

}  // namespace wikicrawl
