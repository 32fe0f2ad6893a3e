#include "exporting/manifest.h"

#include <filesystem>

#include "base/hash.h"
#include "base/version.h"

namespace wikicrawl {

Json corpus_manifest(const Snapshot& snapshot, const Status& status) {
  // A site names the same licence on every page, so its first few pages stand for it.
  constexpr int kPagesAsked = 5;
  Strings licences;
  Strings origins;
  int asked = 0;
  std::optional<std::int64_t> first;
  std::optional<std::int64_t> last;
  snapshot.for_each_page([&](const PageHead& head) {
    if (origins.empty() || !head.url.starts_with(origins.back() + "/")) {
      origins.push_back(require_url(head.url).origin());
      asked = 0;
    }
    if (asked < kPagesAsked) {
      ++asked;
      add_once(licences, snapshot.article(head).page.licence);
    }
    if (!head.fetched_at) return;
    first = std::min(first.value_or(*head.fetched_at), *head.fetched_at);
    last = std::max(last, head.fetched_at);
  });

  for (const WikiProfile& wiki : status.crawl.wikis.profiles) {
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
      .set("complete", !status.is_partial() && status.counters.failed == 0)
      .set("coverage", status.coverage)
      .set("caveat", Json::or_null(status.caveat))
      .set("pages", status.pages)
      .set("queued", status.counters.queued)
      .set("failed", status.counters.failed);
  return manifest;
}

void describe_file(const std::string& path, Json& manifest) {
  manifest.set("file", std::filesystem::path(path).filename().string())
      .set("bytes", std::filesystem::file_size(path))
      .set("sha256", sha256_of_file(path));
}

}  // namespace wikicrawl
