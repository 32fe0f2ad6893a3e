#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::testing {

/// A new folder that is removed with all its content. It is in memory where possible, for quick commits.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] std::string path(std::string_view name = "") const { return path_ + "/" + std::string(name); }
  /// Returns the file's path.
  [[nodiscard]] std::string write(std::string_view name, std::string_view bytes) const;

 private:
  std::string path_;
};

/// A place for a new store: a folder or, where WIKICRAWL_TEST_POSTGRES has a database's URI, a schema in
/// that.
class TempStore {
 public:
  TempStore();
  TempStore(const TempStore&) = delete;
  TempStore& operator=(const TempStore&) = delete;
  ~TempStore();

  [[nodiscard]] const std::string& location() const { return location_; }

 private:
  TempFolder folder_;
  std::string location_;
};

/// The path of a file in this repository.
std::string source_path(std::string_view name);

/// The path of third-party test data, which is not part of the repository; empty if it is missing.
std::string shared_data(std::string_view name);

}  // namespace wikicrawl::testing
