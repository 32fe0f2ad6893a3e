#include "exporting/manifest.h"

#include <filesystem>
#include <map>

#include "base/hash.h"
#include "base/version.h"
#include "corpus/dictionary.h"
#include "exporting/records.h"

namespace wikicrawl {

CorpusOrigin read_origin(const Snapshot& snapshot, const Status& status) {
  // A site names the same licence on every page, so its first few pages are enough.
  constexpr std::size_t kPagesAsked = 5;
  std::map<std::string, std::map<std::string, UrlId>, std::less<>> first_pages;
  std::uint64_t page_count = 0;
  std::optional<std::int64_t> first;
  std::optional<std::int64_t> last;
  EntryCensus census(snapshot);
  snapshot.scan_pages([&](const PageHead& head) {
    census.add(head);
    const std::string_view origin =
        std::string_view(head.url).substr(0, head.url.find('/', head.url.find("//") + 2));
    auto site = first_pages.find(origin);
    if (site == first_pages.end()) site = first_pages.try_emplace(std::string(origin)).first;
    ++page_count;
    auto& pages = site->second;
    if (pages.size() < kPagesAsked || head.url < pages.rbegin()->first) pages.emplace(head.url, head.id);
    if (pages.size() > kPagesAsked) pages.erase(std::prev(pages.end()));
    if (!head.fetched_at) return;
    first = std::min(first.value_or(*head.fetched_at), *head.fetched_at);
    last = std::max(last, head.fetched_at);
  });

  Strings licences;
  Strings origins;
  for (const auto& [origin, pages] : first_pages) {
    origins.push_back(origin);
    for (const auto& [url, id] : pages)
      add_once(licences, snapshot.article(snapshot.page_of(id).value()).page.licence);
  }
  for (const Wiki& wiki : status.crawl.wikis) {
    if (licences.empty()) add_once(licences, wiki.licence);
  }

  return {std::move(origins), std::move(licences), first, last, page_count, census.total().without_entry};
}

Json corpus_manifest(const Snapshot& snapshot, const Status& status) {
  const CorpusOrigin origin = read_origin(snapshot, status);
  const auto time = [](const std::optional<std::int64_t>& moment) {
    return moment ? Json(iso_time(*moment)) : Json();
  };
  Json manifest = Json::object();
  manifest.set("generator", "wikicrawl " + std::string(version()))
      .set("source", origin.sites)
      .set("start_urls", status.crawl.start_urls)
      .set("licence", Json::or_null(join(origin.licences, " ")))
      .set("variant", Json::or_null(status.crawl.settings.variant))
      .set("first_fetched_at", time(origin.first_fetched_at))
      .set("last_fetched_at", time(origin.last_fetched_at))
      .set("pages", origin.pages)
      .set("pages_without_entry", origin.pages_without_entry);
  add_verdict(to_public(status), manifest);
  return manifest;
}

void describe_file(const std::string& path, Json& manifest) {
  namespace fs = std::filesystem;
  manifest.set("file", fs::path(path).filename().string());
  if (!fs::is_directory(path)) {
    manifest.set("bytes", fs::file_size(path)).set("sha256", checksum_of_file(path, "sha256"));
    return;
  }
  Strings files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_regular_file()) files.push_back(entry.path());
  }
  manifest.set("files", objects_of(without_repeats(files), [&](const std::string& file, Json& item) {
                 describe_file(file, item);
                 item.set("file", fs::relative(file, path).string());
               }));
}

}  // namespace wikicrawl
