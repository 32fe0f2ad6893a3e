#include "frontier/series_limit.h"

#include <fmt/format.h>

#include "url/series.h"

namespace wikicrawl {
namespace {

constexpr std::uint32_t kMostRepeats = 50;
constexpr std::uint32_t kLongestSeries = 500;
/// The names of months come round again after this many pages.
constexpr int kPagesComparedWith = 12;

SeriesPlace place_of(const Snapshot& store, const UrlRecord& page, std::uint64_t digest) {
  SeriesPlace place{.digest = digest};
  std::uint32_t repeats_before = 0;
  UrlId id = page.referrer;
  for (int step = 0; id != 0 && step < kPagesComparedWith; ++step) {
    const UrlRecord earlier = store.url(id);
    if (!are_in_one_series(page.url, earlier.url)) break;
    if (step == 0) {
      place.length = earlier.series.length + 1;
      repeats_before = earlier.series.repeats;
    }
    if (earlier.series.digest == digest) {
      place.repeats = repeats_before + 1;
      break;
    }
    id = earlier.referrer;
  }
  return place;
}

std::optional<Skip> limit_at(const SeriesPlace& place) {
  if (place.repeats >= kMostRepeats) {
    return Skip{
        SkipReason::EndlessSeries,
        fmt::format("it continues an endless series: the last {} pages differed only in their numbers",
                    kMostRepeats)};
  }
  if (place.length < kLongestSeries) return std::nullopt;
  return Skip{SkipReason::LongSeries, fmt::format("it continues a series that seems endless: over {} pages "
                                                  "in a row whose URLs differ only in their numbers",
                                                  kLongestSeries)};
}

}  // namespace

void limit_series(CrawlTransaction& txn, UrlId page, const Fetched& fetched) {
  if (fetched.series_digest == 0) return;
  const UrlRecord before = txn.store.url(page);
  UrlRecord after = before;
  after.series = place_of(txn.store, before, fetched.series_digest);
  txn.urls.write(&before, after);

  const std::optional<Skip> limit = limit_at(after.series);
  for (const std::string& url : fetched.links.internal) {
    const UrlId id = are_in_one_series(after.url, url) ? txn.store.find_url(url) : 0;
    if (id == 0) continue;
    const UrlRecord next = txn.store.url(id);
    const bool is_new = next.state == UrlState::Queued && next.answered_at == 0 && !next.expected;
    if (next.referrer != page) continue;
    if (limit && is_new && !next.preferred) {
      txn.set_final_state(next, {.skip = limit->reason, .reason = limit->detail, .answered = false});
    } else if (!limit && ends_a_series(next.skip)) {
      txn.queue.requeue(next);  // The page has changed since.
    }
  }
}

}  // namespace wikicrawl
