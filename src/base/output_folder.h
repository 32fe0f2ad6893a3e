#pragma once

#include <filesystem>
#include <functional>

#include "base/files.h"

namespace wikicrawl {

/// A folder that appears atomically at finish(), in the place of the one that was there.
class OutputFolder {
 public:
  /// Throws a usage Error if the folder has a file that `is_own` does not know, given its path within the
  /// folder.
  OutputFolder(const std::string& path, const std::function<bool(const std::string& file)>& is_own);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// Returns where to write a file. Creates the folders that it is in.
  [[nodiscard]] std::string path_of(const std::string& file) const;
  void finish();

 private:
  std::filesystem::path path_;
  std::filesystem::path workspace_;
  ProcessLock lock_;
};

}  // namespace wikicrawl
