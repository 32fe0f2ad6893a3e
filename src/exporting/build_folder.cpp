#include "exporting/build_folder.h"

#include "base/clock.h"
#include "base/error.h"

namespace wikicrawl {
namespace {

namespace fs = std::filesystem;

/// Holds each output's plain words and size, whatever its format, for the next build to compare with.
constexpr const char* kNotes = ".compare";

fs::path made_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error)
    fail("cannot create the folder {}: {}. Check the path and its permissions.", path.string(),
         error.message());
  return path;
}

std::uint64_t write_missing(const std::vector<std::string_view>& words,
                            const std::vector<std::string_view>& from, const std::string& path) {
  const std::unordered_set<std::string_view> present(from.begin(), from.end());
  Output output(path);
  std::uint64_t count = 0;
  for (const std::string_view word : words) {
    if (present.contains(word)) continue;
    output.write_line(word);
    ++count;
  }
  output.finish();
  return count;
}

}  // namespace

BuildFolder::BuildFolder(const std::string& path)
    : root_(made_folder(path)), draft_(root_ / ".draft"), lock_(root_ / ".lock") {
  if (!lock_) {
    fail(
        "another build into {} is still running, as process {}. Wait for it to end, or give it a shorter "
        "max-time.",
        path, ProcessLock::holder(root_ / ".lock").value_or(0));
  }
  fs::remove_all(draft_);  // Of a build that was killed.
  made_folder(draft_ / kNotes);
}

BuildFolder::~BuildFolder() {
  std::error_code ignored;
  fs::remove_all(draft_, ignored);
}

std::optional<std::string> BuildFolder::exchange_note(const std::string& name, std::string_view content) {
  write_file(draft_ / kNotes / name, content);
  const fs::path earlier = root_ / "latest" / kNotes / name;
  return fs::exists(earlier) ? std::optional(read_file(earlier)) : std::nullopt;
}

std::optional<std::uint64_t> BuildFolder::note_count(const std::string& name, std::uint64_t count) {
  return parse_integer(exchange_note(name + ".count", std::to_string(count)).value_or(""));
}

BuildFolder::Difference BuildFolder::note_words(const std::string& name, const Strings& words) {
  const std::string earlier = exchange_note(name + ".words", join(words, "\n")).value_or("");
  const std::vector<std::string_view> before = tokens(earlier, "\n");
  const std::vector<std::string_view> now(words.begin(), words.end());
  return {write_missing(now, before, draft_path(name + ".added.txt")),
          write_missing(before, now, draft_path(name + ".removed.txt"))};
}

std::string BuildFolder::publish(std::int64_t unix_time, std::uint64_t keep) {
  const std::string stamp = replace_all(iso_time(unix_time), ":", "");
  std::vector<fs::path> earlier;
  for (const fs::directory_entry& entry : fs::directory_iterator(root_)) {
    // Only what is named and made like a build is ever removed.
    const bool is_build = is_digit(entry.path().filename().string()[0]) && !entry.is_symlink() &&
                          fs::exists(entry.path() / kNotes);
    if (is_build) earlier.push_back(entry.path());
  }
  std::ranges::sort(earlier);
  std::string name = stamp;
  for (int number = 2; !earlier.empty() && earlier.back().filename().string().starts_with(stamp) &&
                       earlier.back().filename() >= name;
       ++number) {
    name = fmt::format("{}-{:03}", stamp, number);
  }

  fs::rename(draft_, root_ / name);
  fs::remove(root_ / ".latest");
  fs::create_directory_symlink(name, root_ / ".latest");
  fs::rename(root_ / ".latest", root_ / "latest");
  sync_folder(root_);
  for (std::size_t i = 0; i + keep <= earlier.size() && i < earlier.size(); ++i) fs::remove_all(earlier[i]);
  return root_ / name;
}

}  // namespace wikicrawl
