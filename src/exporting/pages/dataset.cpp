#include "exporting/pages/dataset.h"

#include <fmt/format.h>

#include <set>

#include "base/output_folder.h"
#include "exporting/pages/dataset_card.h"

namespace wikicrawl {
namespace {

/// Makes a page's record a row of the dataset. Loaders take a field's type from the first rows. So none is
/// null, and no text looks like a time.
void make_row(const Page& page, Json& json) {
  json.set("id", fmt::format("{:016x}", hash64(page.url)))
      .set("revision", page.revision.value_or(0))
      .set("fetched_at", page.fetched_at.value_or(0))
      .set("licence", page.licence)
      .set("duplicate_of", page.duplicate_of.value_or(""))
      .set("page_id", page.page_id.value_or(0))
      .set("edited_at", page.edited_at.value_or(0))
      .set("wikidata_id", page.wikidata_id);
}

}  // namespace

std::uint64_t export_dataset(const Snapshot& snapshot, const Status& status, const CorpusOptions& options,
                             std::uint64_t shard_bytes, const std::string& path) {
  OutputFolder folder(path, [&](const std::string& file) {
    return file == "README.md" ? is_dataset_card(read_file(path + "/" + file))
                               : file.starts_with("data/train-") && file.ends_with(".jsonl.gz") &&
                                     std::filesystem::exists(path + "/README.md");
  });
  std::optional<Output> shard;
  std::uint64_t shards = 0;
  std::uint64_t bytes = 0;
  const auto begin_shard = [&] {
    if (shard) shard->finish();
    shard.emplace(folder.path_of(fmt::format("data/train-{:05}.jsonl.gz", shards++)));
    bytes = 0;
  };
  begin_shard();
  std::set<std::string> languages;
  const CorpusPages pages(snapshot, options, PageReader::Needs::StoredBlocks);
  const std::uint64_t count =
      pages.read([&](const PageHead& head, PageView& page,
                     unsigned /*thread*/) { return pages.json_of(head, page, make_row); },
                 [&](const PageHead& head, std::string_view line) {
                   if (bytes >= shard_bytes) begin_shard();
                   shard->write_line(line);
                   bytes += line.size() + 1;
                   if (!head.lang.empty()) languages.emplace(before(head.lang, "-"));
                 });
  shard->finish();
  write_file(folder.path_of("README.md"), dataset_card({read_origin(snapshot, status),
                                                        count,
                                                        {languages.begin(), languages.end()},
                                                        snapshot.filter().in_category.has_value()},
                                                       status, options));
  folder.finish();
  return count;
}

}  // namespace wikicrawl
