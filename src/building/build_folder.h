#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "base/files.h"

namespace wikicrawl {

/// One build's folder. Beside its outputs it has hidden notes, for later builds to compare with.
class Build {
 public:
  explicit Build(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::string name() const { return folder_.filename(); }
  [[nodiscard]] std::string path_of(const std::string& file) const { return folder_ / file; }
  /// Returns where a note is kept. An output's notes start with its name, and the corpus's with a dot.
  [[nodiscard]] std::string path_of_note(const std::string& note) const;

  /// Marks the build as accepted, so that later builds are compared with none from before it.
  void mark_as_accepted() const;
  void note(const std::string& name, std::uint64_t figure) const;
  /// Returns a noted figure. Nothing if the build has no such note, as an older release wrote fewer.
  [[nodiscard]] std::optional<std::uint64_t> figure(const std::string& name) const;
  /// Does nothing if there is no such note.
  void read_lines(const std::string& note, const std::function<void(std::string_view line)>& take) const;

 private:
  std::filesystem::path folder_;
};

/// A folder of published builds, with a link `latest` to the newest. A build is written to a hidden draft,
/// which then either is published in one step, or becomes the folder `stopped`.
class BuildFolder {
 public:
  /// Throws Error at once if another process is building there.
  explicit BuildFolder(const std::string& path);
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;
  ~BuildFolder();

  [[nodiscard]] Build draft() const { return Build(root_ / ".draft"); }
  [[nodiscard]] std::optional<Build> latest() const;
  /// Returns the oldest kept build, but none from before the last accepted one. Nothing if that is the
  /// latest.
  [[nodiscard]] std::optional<Build> oldest() const;
  [[nodiscard]] std::optional<Build> stopped() const;

  // Each returns the build's new path. The first two remove all but the last `keep` builds.
  std::string publish(std::int64_t unix_time, std::uint64_t keep);
  /// Publishes the stopped build.
  std::string accept(std::int64_t unix_time, std::uint64_t keep);
  /// Keeps the draft for review, in place of an earlier stopped build.
  std::string stop();

  /// Returns all that it holds.
  [[nodiscard]] std::vector<std::filesystem::path> all_builds() const;

 private:
  std::string publish_from(const std::filesystem::path& folder, std::int64_t unix_time, std::uint64_t keep);
  void discard_stopped();

  std::filesystem::path root_;
  ProcessLock lock_;
};

}  // namespace wikicrawl
