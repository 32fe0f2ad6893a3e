#include "importing/forecast.h"

#include <gtest/gtest.h>

namespace wikicrawl::testing {
namespace {

/// Each second, a commit takes 1 MB of a file of 1,000 MB, with 1,000 pages, and adds 10 MB to the store.
std::pair<Forecast, int> first_forecast(Forecaster forecaster, std::uint64_t skipped_bytes = 0) {
  for (std::uint64_t commit = 0;; ++commit) {
    const ImportProgress progress{.bytes_read = ((commit + 1) * 1'000'000) + (commit > 0 ? skipped_bytes : 0),
                                  .bytes_total = 1'000'000'000,
                                  .pages = commit * 1000,
                                  .is_wikitext = true};
    const auto forecast =
        forecaster.observe(progress, Instant(Seconds(static_cast<double>(commit))), commit * 10'000'000);
    if (forecast) return {*forecast, commit};
  }
}

TEST(Forecast, ComesWithinSecondsAndCoversAllFiles) {
  const auto [forecast, seconds] = first_forecast({1'000'000'000, false, 2});
  EXPECT_EQ(seconds, 10);
  EXPECT_EQ(forecast.pages, 1'990'000);
  EXPECT_EQ(forecast.reading, Seconds(1990));
  EXPECT_EQ(forecast.rendering, Seconds(0));
  EXPECT_EQ(forecast.store_bytes, 19'900'000'000);
}

TEST(Forecast, LeavesOutWhatAResumedImportPassesOver) {
  EXPECT_EQ(first_forecast({0, false, 2}, 500'000'000).first.reading, Seconds(490));
}

TEST(Forecast, RefusesADiskThatTheRenderingWouldFill) {
  const Forecast forecast = first_forecast({0, true, 2}).first;
  EXPECT_DOUBLE_EQ(forecast.rendering.count(), 2500);
  EXPECT_NO_THROW(forecast.require_room(20'000'000'000));
  EXPECT_THROW(forecast.require_room(10'000'000'000), Error);
}

}  // namespace
}  // namespace wikicrawl::testing
