#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "base/files.h"
#include "base/strings.h"
#include "corpus/page_changes.h"

namespace wikicrawl {

/// A folder of published builds, with a link `latest` to the newest. A build is written to a hidden draft
/// folder, then published atomically.
class BuildFolder {
 public:
  using TakeWord = std::function<void(std::string_view word)>;

  struct Difference {
    std::uint64_t added = 0;
    std::uint64_t removed = 0;
  };

  /// Throws Error at once if another process is building there.
  explicit BuildFolder(const std::string& path);
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;
  ~BuildFolder();

  /// Where to write a file of the new build.
  [[nodiscard]] std::string draft_path(const std::string& name) const { return draft_ / name; }

  /// Records the size of an output, and returns its size in the latest build.
  std::optional<std::uint64_t> note_count(const std::string& name, std::uint64_t count);
  /// Writes NAME.added.txt and NAME.removed.txt against the latest build.
  Difference note_words(const std::string& name, const std::function<void(const TakeWord&)>& give_words);
  /// Writes pages.added.txt, pages.changed.txt and pages.removed.txt against the latest build.
  PageChanges note_pages(const Snapshot& snapshot);

  /// Publishes the draft as `latest`, removes all but the last `keep` builds, and returns the new build's
  /// path.
  std::string publish(std::int64_t unix_time, std::uint64_t keep);

 private:
  std::filesystem::path root_;
  std::filesystem::path draft_;
  ProcessLock lock_;
};

}  // namespace wikicrawl
