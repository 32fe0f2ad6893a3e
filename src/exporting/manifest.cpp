#include "exporting/manifest.h"

#include <filesystem>
#include <map>

#include "base/hash.h"
#include "base/version.h"
#include "corpus/dictionary.h"
#include "exporting/records.h"

namespace wikicrawl {

Json corpus_manifest(const Snapshot& snapshot, const Status& status) {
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

  const auto time = [](const std::optional<std::int64_t>& moment) {
    return moment ? Json(iso_time(*moment)) : Json();
  };
  Json manifest = Json::object();
  manifest.set("generator", "wikicrawl " + std::string(version()))
      .set("source", origins)
      .set("start_urls", status.crawl.start_urls)
      .set("licence", Json::or_null(join(licences, " ")))
      .set("first_fetched_at", time(first))
      .set("last_fetched_at", time(last))
      .set("complete", status.is_complete())
      .set("coverage", status.coverage)
      .set("caveat", Json::or_null(status.caveat))
      .set("pages", page_count)
      .set("queued", status.counters.queued)
      .set("failed", status.counters.failed)
      .set("missing", status.counters.missing_pages())
      .set("missing_reasons", missing_reasons_json(status.counters))
      .set("pages_without_entry", census.total().without_entry)
      .set("stale_pages", status.counters.stale_pages)
      .set("unrendered_pages", status.counters.rendering.unrendered())
      .set("render_errors", status.counters.rendering.errors);
  return manifest;
}

void describe_file(const std::string& path, Json& manifest) {
  manifest.set("file", std::filesystem::path(path).filename().string())
      .set("bytes", std::filesystem::file_size(path))
      .set("sha256", checksum_of_file(path, "sha256"));
}

}  // namespace wikicrawl
