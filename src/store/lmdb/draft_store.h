#pragma once

#include <string>

namespace wikicrawl::lmdb {

/// A subfolder in which a store is made and checked, before its data file takes its place in one step.
class DraftStore {
 public:
  /// Also removes a draft that a killed process left.
  explicit DraftStore(std::string target_folder);
  DraftStore(const DraftStore&) = delete;
  DraftStore& operator=(const DraftStore&) = delete;
  ~DraftStore();

  [[nodiscard]] const std::string& folder() const { return folder_; }
  /// The draft must be closed.
  void move_into_place() const;

 private:
  std::string target_;
  std::string folder_;
};

}  // namespace wikicrawl::lmdb
