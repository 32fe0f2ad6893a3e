#include "building/build_folder.h"

#include <fstream>

#include "base/clock.h"
#include "base/error.h"
#include "base/strings.h"
#include "wikicrawl/build.h"

namespace wikicrawl {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNotes = ".compare";
constexpr const char* kAccepted = ".accepted";

fs::path made_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error)
    fail(fmt::format("cannot create the folder {}: {}", path.string(), error.message()),
         "Check the path and its permissions.");
  return path;
}

std::optional<Build> build_at(const fs::path& folder) {
  return fs::exists(folder / kNotes) ? std::optional(Build(fs::canonical(folder))) : std::nullopt;
}

std::vector<fs::path> published_in(const fs::path& root) {
  std::vector<fs::path> builds;
  for (const fs::directory_entry& entry : fs::directory_iterator(root)) {
    // Only a folder that looks like a build, by both name and content, may be removed.
    if (is_digit(entry.path().filename().string()[0]) && !entry.is_symlink() &&
        fs::exists(entry.path() / kNotes))
      builds.push_back(entry.path());
  }
  return without_repeats(std::move(builds));
}

std::vector<KeptBuild::File> files_of(const fs::path& build) {
  std::vector<KeptBuild::File> files;
  for (auto entry = fs::recursive_directory_iterator(build); entry != fs::end(entry); ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file() && !entry->is_symlink()) {
      files.push_back({entry->path().lexically_relative(build), entry->file_size()});
    }
  }
  std::ranges::sort(files, {}, &KeptBuild::File::name);
  return files;
}

}  // namespace

std::vector<KeptBuild> kept_builds(const std::string& folder) {
  const fs::path root(folder);
  std::vector<KeptBuild> builds;
  try {
    if (!fs::exists(root)) return {};
    std::vector<fs::path> paths = published_in(root);
    if (build_at(root / "stopped")) paths.push_back(root / "stopped");
    const std::optional<Build> latest = build_at(root / "latest");
    std::ranges::reverse(paths);
    for (const fs::path& path : paths) {
      const std::string name = path.filename();
      builds.push_back({name, path, latest && latest->name() == name, name == "stopped", files_of(path)});
    }
  } catch (const fs::filesystem_error& error) {
    fail(fmt::format("cannot read {}: {}", error.path1().empty() ? folder : error.path1().string(),
                     error.code().message()),
         "If a build has just ended, try again. Otherwise check the folder's permissions.");
  }
  return builds;
}

std::string Build::path_of_note(const std::string& note) const { return folder_ / kNotes / note; }

void Build::mark_as_accepted() const { note(kAccepted, 1); }

void Build::note(const std::string& name, std::uint64_t figure) const {
  write_file(path_of_note(name), std::to_string(figure));
}

std::optional<std::uint64_t> Build::figure(const std::string& name) const {
  return parse_integer(fs::exists(path_of_note(name)) ? read_file(path_of_note(name)) : "");
}

void Build::read_lines(const std::string& note, const std::function<void(std::string_view)>& take) const {
  std::ifstream file(path_of_note(note));
  if (!file && fs::exists(path_of_note(note)))
    fail(fmt::format("cannot read {}", path_of_note(note)), "Check its permissions.");
  for (std::string line; std::getline(file, line);) take(line);
}

BuildFolder::BuildFolder(const std::string& path) : root_(made_folder(path)), lock_(root_ / ".lock") {
  if (!lock_) {
    fail(fmt::format("another build into {} is still running, as process {}", path,
                     ProcessLock::holder(root_ / ".lock").value_or(0)),
         "Wait for it to end, or give it a shorter max-time.");
  }
  for (const char* left_by_a_kill : {".draft", ".discarded"}) fs::remove_all(root_ / left_by_a_kill);
  made_folder(root_ / ".draft" / kNotes);
}

BuildFolder::~BuildFolder() {
  std::error_code ignored;
  fs::remove_all(root_ / ".draft", ignored);
}

std::optional<Build> BuildFolder::latest() const { return build_at(root_ / "latest"); }

std::optional<Build> BuildFolder::stopped() const { return build_at(root_ / "stopped"); }

std::optional<Build> BuildFolder::oldest() const {
  const std::optional<Build> last = latest();
  std::optional<Build> first;
  for (const fs::path& path : last ? published_in(root_) : std::vector<fs::path>{}) {
    if (!first || Build(path).figure(kAccepted)) first.emplace(path);
    if (path.filename() == last->name()) break;
  }
  return first && first->name() != last->name() ? first : std::nullopt;
}

std::vector<fs::path> BuildFolder::all_builds() const {
  std::vector<fs::path> builds = published_in(root_);
  builds.push_back(root_ / ".draft");
  if (stopped()) builds.push_back(root_ / "stopped");
  return builds;
}

std::string BuildFolder::publish(std::int64_t unix_time, std::uint64_t keep) {
  discard_stopped();
  return publish_from(root_ / ".draft", unix_time, keep);
}

std::string BuildFolder::accept(std::int64_t unix_time, std::uint64_t keep) {
  stopped().value().mark_as_accepted();
  return publish_from(root_ / "stopped", unix_time, keep);
}

std::string BuildFolder::stop() {
  discard_stopped();
  fs::rename(root_ / ".draft", root_ / "stopped");
  sync_folder(root_);
  return root_ / "stopped";
}

// It is renamed first, so that a kill leaves no half of it to be accepted.
void BuildFolder::discard_stopped() {
  if (!stopped()) return;
  fs::rename(root_ / "stopped", root_ / ".discarded");
  fs::remove_all(root_ / ".discarded");
}

std::string BuildFolder::publish_from(const fs::path& folder, std::int64_t unix_time, std::uint64_t keep) {
  const std::string stamp = replace_all(iso_time(unix_time), ":", "");
  const std::vector<fs::path> earlier = published_in(root_);
  std::string name = stamp;
  for (int number = 2; !earlier.empty() && earlier.back().filename().string().starts_with(stamp) &&
                       earlier.back().filename() >= name;
       ++number)
    name = fmt::format("{}-{:03}", stamp, number);
  fs::rename(folder, root_ / name);
  fs::remove(root_ / ".latest");
  fs::create_directory_symlink(name, root_ / ".latest");
  fs::rename(root_ / ".latest", root_ / "latest");
  sync_folder(root_);
  for (std::size_t i = 0; i + keep <= earlier.size() && i < earlier.size(); ++i) fs::remove_all(earlier[i]);
  return root_ / name;
}

}  // namespace wikicrawl
