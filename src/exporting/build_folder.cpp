#include "exporting/build_folder.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/sorter.h"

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

std::uint64_t write_values(const Sorter& words, const std::string& path) {
  Output output(path);
  words.for_each([&](std::string_view /*place*/, std::string_view word) { output.write_line(word); });
  output.finish();
  return words.size();
}

void read_lines(const std::string& path, const BuildFolder::TakeWord& take) {
  std::string open_line;
  read_in_pieces(path, [&](std::string_view piece) {
    for (; contains(piece, "\n"); piece = after(piece, "\n"))
      take(std::exchange(open_line, "").append(before(piece, "\n")));
    open_line += piece;
  });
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
  fs::remove_all(draft_);  // Left by a killed build.
  made_folder(draft_ / kNotes);
}

BuildFolder::~BuildFolder() {
  std::error_code ignored;
  fs::remove_all(draft_, ignored);
}

std::optional<std::uint64_t> BuildFolder::note_count(const std::string& name, std::uint64_t count) {
  write_file(draft_ / kNotes / (name + ".count"), std::to_string(count));
  const fs::path earlier = root_ / "latest" / kNotes / (name + ".count");
  return parse_integer(fs::exists(earlier) ? read_file(earlier) : "");
}

BuildFolder::Difference BuildFolder::note_words(const std::string& name,
                                                const std::function<void(const TakeWord&)>& give_words) {
  Sorter places;  // Word to position: the new list's words are numbered first, then the old one's.
  const auto note_place = [&](std::string_view word) { places.add(word, number_key(places.size())); };
  Output note(draft_ / kNotes / (name + ".words"));
  give_words([&](std::string_view word) {
    note.write_line(word);
    note_place(word);
  });
  note.finish();
  const std::uint64_t new_words = places.size();
  if (const fs::path earlier = root_ / "latest" / kNotes / (name + ".words"); fs::exists(earlier))
    read_lines(earlier, note_place);

  Sorter added;
  Sorter removed;
  std::optional<std::pair<std::string_view, std::string_view>> unmatched;
  const auto settle = [&] {
    if (unmatched)
      (read_number(unmatched->second) < new_words ? added : removed).add(unmatched->second, unmatched->first);
  };
  places.for_each([&](std::string_view word, std::string_view place) {
    if (unmatched && unmatched->first == word) {
      unmatched.reset();
      return;
    }
    settle();
    unmatched = {word, place};
  });
  settle();
  return {write_values(added, draft_path(name + ".added.txt")),
          write_values(removed, draft_path(name + ".removed.txt"))};
}

PageChanges BuildFolder::note_pages(const Snapshot& snapshot) {
  constexpr const char* kName = ".pages";  // No output's name starts with a dot.
  Sorter texts;                            // From a URL and its side to a hash of its text.
  Output note(draft_ / kNotes / kName);
  snapshot.scan_pages([&](const PageHead& head) {
    const std::string hash = fmt::format("{:x}", hash64(head.text_digest));
    note.write_line(head.url + "\t" + hash);
    texts.add(head.url + "\tnew", hash);
  });
  note.finish();
  if (const fs::path earlier = root_ / "latest" / kNotes / kName; fs::exists(earlier))
    read_lines(earlier, [&](std::string_view line) {
      texts.add(std::string(before(line, "\t")) + "\told", after(line, "\t"));
    });

  Sorter added;
  Sorter changed;
  Sorter removed;
  std::string new_url;  // A page of the new build, until the old build's has been seen.
  std::string new_hash;
  const auto note_in = [](Sorter& list, std::string_view url) {
    if (!url.empty()) list.add(url, url);
  };
  texts.for_each([&](std::string_view key, std::string_view hash) {
    const std::string_view url = before(key, "\t");
    if (url != new_url) note_in(added, std::exchange(new_url, ""));
    if (key.ends_with("new")) {
      std::tie(new_url, new_hash) = std::pair(url, hash);
    } else if (std::exchange(new_url, "").empty()) {
      note_in(removed, url);
    } else if (hash != new_hash) {
      note_in(changed, url);
    }
  });
  note_in(added, new_url);
  return {write_values(added, draft_path("pages.added.txt")),
          write_values(changed, draft_path("pages.changed.txt")),
          write_values(removed, draft_path("pages.removed.txt"))};
}

std::string BuildFolder::publish(std::int64_t unix_time, std::uint64_t keep) {
  const std::string stamp = replace_all(iso_time(unix_time), ":", "");
  std::vector<fs::path> earlier;
  for (const fs::directory_entry& entry : fs::directory_iterator(root_)) {
    // Remove only folders that look like a build, by both name and content.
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
