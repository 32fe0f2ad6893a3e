#include "exporting/pages/dataset.h"

#include <fmt/format.h>

#include <set>

#include "base/output_folder.h"
#include "exporting/pages/dataset_card.h"
#include "exporting/records.h"

namespace wikicrawl {
namespace {

/// Returns a page's row of the dataset.
/// Loaders take a field's type from the first rows. So none is null, and no text looks like a time.
Json dataset_json(const CorpusPage& each, bool with_sections) {
  const Page& page = each.page;
  Json json = page_json(page);
  json.set("id", fmt::format("{:016x}", hash64(page.url)))
      .set("revision", page.revision.value_or(0))
      .set("fetched_at", page.fetched_at.value_or(0))
      .set("licence", page.licence)
      .set("duplicate_of", page.duplicate_of.value_or(""));
  if (with_sections) json.set("sections", sections_json(each.sections));
  return json;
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
  const std::uint64_t count = for_each_corpus_page(snapshot, options, [&](const CorpusPage& each) {
    if (bytes >= shard_bytes) begin_shard();
    const std::string line = dataset_json(each, options.with_sections).compact();
    shard->write_line(line);
    bytes += line.size() + 1;
    if (!each.page.lang.empty()) languages.emplace(before(each.page.lang, "-"));
  });
  shard->finish();
  write_file(folder.path_of("README.md"),
             dataset_card({read_origin(snapshot, status), count, {languages.begin(), languages.end()}},
                          status, options));
  folder.finish();
  return count;
}

}  // namespace wikicrawl
