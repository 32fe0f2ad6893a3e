#include "building/page_differences.h"

#include <fmt/format.h>

#include "base/sorter.h"
#include "extract/version.h"
#include "store/structure_format.h"

namespace wikicrawl {
namespace {

/// Each line has a URL, a hash of its text, its revision, and a hash of its structure and categories. An
/// older release wrote no such hash.
constexpr const char* kPagesNote = ".pages";

std::string hash_of_structure(const PageHead& head, const Article& article) {
  if (head.extractor_version < kFirstVersionWithBlocks) return "";
  return fmt::format("{:x}",
                     hash64(encode_structure(article.structure) + join(article.page.categories, "\n")));
}

/// A line of the note, without its URL.
struct NotedVersion {
  explicit NotedVersion(std::string_view line)
      : text(before(line, "\t")),
        revision(before(after(line, "\t"), "\t")),
        structure(after(after(line, "\t"), "\t")) {}

  [[nodiscard]] bool has_content_of(const NotedVersion& other) const {
    return text == other.text &&
           (structure == other.structure || structure.empty() || other.structure.empty());
  }

  std::string_view text;
  std::string_view revision;
  std::string_view structure;
};

void add_to_sample(Strings& sample, std::string_view url) {
  constexpr std::size_t kSampleSize = 200;
  if (sample.size() < kSampleSize) sample.emplace_back(url);
}

}  // namespace

DiskMap revisions_of(const Build& build) {
  Sorter revisions;
  build.read_lines(kPagesNote, [&](std::string_view line) {
    if (const NotedVersion version(after(line, "\t")); version.revision != "0")
      revisions.add(before(line, "\t"), version.revision);
  });
  return DiskMap(revisions);
}

PageDifferences compare_pages(const Snapshot& snapshot, const Build& draft,
                              const std::optional<Build>& latest) {
  PageDifferences differences;
  Sorter versions;  // From a URL to "+" or "-" for the build, and the rest of its line.
  Output note(draft.path_of_note(kPagesNote));
  snapshot.scan_pages([&](const PageHead& head) {
    const Article article = snapshot.structured_article(head);
    const std::string version = fmt::format("{:x}\t{}\t{}", hash64(head.text_digest),
                                            head.revision.value_or(0), hash_of_structure(head, article));
    note.write_line(head.url + "\t" + version);
    versions.add(head.url, "+" + version);
    ++differences.pages;
    differences.text_bytes += article.page.text.size();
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
    const NotedVersion now(both.front().substr(1));
    const NotedVersion then(both.back().substr(1));
    if (both.size() > 1 && now.has_content_of(then)) return;
    PageChanges& counts = differences.counts;
    ++(both.size() > 1 ? counts.changed : both[0][0] == '+' ? counts.added : counts.removed);
    (both.size() > 1 ? changed : both[0][0] == '+' ? added : removed).write_line(url);
    const bool is_unedited = both.size() > 1 && now.revision == then.revision && now.revision != "0";
    add_to_sample(is_unedited ? differences.unedited : differences.edited, url);
  });
  for (Output* list : {&added, &changed, &removed}) list->finish();
  return differences;
}

}  // namespace wikicrawl
