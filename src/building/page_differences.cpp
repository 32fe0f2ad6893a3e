#include "building/page_differences.h"

#include <fmt/format.h>

#include "base/sorter.h"

namespace wikicrawl {
namespace {

/// Each line has a URL, a hash of its text, and its revision.
constexpr const char* kPagesNote = ".pages";

void add_to_sample(Strings& sample, std::string_view url) {
  constexpr std::size_t kSampleSize = 200;
  if (sample.size() < kSampleSize) sample.emplace_back(url);
}

}  // namespace

PageDifferences compare_pages(const Snapshot& snapshot, const Build& draft,
                              const std::optional<Build>& latest) {
  PageDifferences differences;
  Sorter versions;  // From a URL to "+" or "-" for the build, and the rest of its line.
  Output note(draft.path_of_note(kPagesNote));
  snapshot.scan_pages([&](const PageHead& head) {
    const std::string version = fmt::format("{:x}\t{}", hash64(head.text_digest), head.revision.value_or(0));
    note.write_line(head.url + "\t" + version);
    versions.add(head.url, "+" + version);
    ++differences.pages;
    differences.text_bytes += snapshot.article(head).page.text.size();
    if (head.rendering.is_degraded) add_to_sample(differences.unedited, head.url);
  });
  note.finish();
  if (latest)
    latest->read_lines(kPagesNote, [&](std::string_view line) {
      versions.add(before(line, "\t"), "-" + std::string(after(line, "\t")));
    });

  Output added(draft.path_of("pages.added.txt"));
  Output changed(draft.path_of("pages.changed.txt"));
  Output removed(draft.path_of("pages.removed.txt"));
  versions.for_each_group([&](std::string_view url, const std::vector<std::string_view>& both) {
    const std::string_view now = both.front().substr(1);
    const std::string_view then = both.back().substr(1);
    if (both.size() > 1 && before(now, "\t") == before(then, "\t")) return;
    PageChanges& counts = differences.counts;
    ++(both.size() > 1 ? counts.changed : both[0][0] == '+' ? counts.added : counts.removed);
    (both.size() > 1 ? changed : both[0][0] == '+' ? added : removed).write_line(url);
    const bool is_unedited =
        both.size() > 1 && after(now, "\t") == after(then, "\t") && after(now, "\t") != "0";
    add_to_sample(is_unedited ? differences.unedited : differences.edited, url);
  });
  for (Output* list : {&added, &changed, &removed}) list->finish();
  return differences;
}

}  // namespace wikicrawl
