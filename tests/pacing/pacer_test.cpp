#include "pacing/pacer.h"

#include "model/rate_group.h"
#include "support/check.h"

namespace wikicrawl::testing {
namespace {

constexpr Pacer::Limits kLimits{Seconds(0.2), Seconds(60)};
constexpr Instant kStart{Seconds(1000)};

TEST(Pacer, BacksOffExponentiallyUpToTheCeilingAndRecoversInSteps) {
  Pacer pacer(kLimits, {}, kStart, 1);
  for (int i = 0; i < 12; ++i) {
    const Seconds before = pacer.interval();
    pacer.on_error(kStart, kStart);
    EXPECT_GE(pacer.interval(), std::min(before * 2, Seconds(60)));
    EXPECT_LE(pacer.interval(), std::min(before * 2.5, Seconds(60)));
  }
  for (int i = 0; i < 15; ++i) {
    const Seconds before = pacer.interval();
    pacer.on_success(kStart);
    EXPECT_GE(pacer.interval(), before / 2);
  }
  EXPECT_EQ(pacer.interval(), Seconds(0.2));
}

TEST(Pacer, JitterDiffersBySeed) {
  Pacer one(kLimits, {}, kStart, 1);
  Pacer two(kLimits, {}, kStart, 2);
  one.on_error(kStart, kStart);
  two.on_error(kStart, kStart);
  EXPECT_NE(one.interval(), two.interval());
}

TEST(Pacer, RequestsFromBeforeAnErrorChangeNothing) {
  Pacer pacer(kLimits, {}, kStart, 1);
  pacer.on_error(kStart, kStart + Seconds(1));
  const Seconds slowed = pacer.interval();
  pacer.on_error(kStart, kStart + Seconds(2));
  pacer.on_success(kStart);
  EXPECT_EQ(pacer.interval(), slowed);
}

TEST(Pacer, TheSiteMayAskForMoreThanTheCeiling) {
  Pacer pacer(kLimits, {}, kStart, 1);
  pacer.on_rate_limit(kStart, kStart, Seconds(3600));
  pacer.on_rate_limit(kStart, kStart, Seconds(1));
  EXPECT_EQ(pacer.next_start(), kStart + Seconds(3600));
  pacer.set_crawl_delay(Seconds(90));
  EXPECT_EQ(pacer.interval(), Seconds(90));
}

TEST(Pacer, WaitsFiveSecondsAfterABare429) {
  Pacer pacer(kLimits, {}, kStart, 1);
  pacer.on_rate_limit(kStart, kStart, std::nullopt);
  EXPECT_EQ(pacer.next_start(), kStart + Seconds(5));
}

TEST(Pacer, ACalendarThatWasSetBackDoesNotStretchAHold) {
  Pacer first(kLimits, {}, kStart, 1);
  first.request_sent(kStart);
  first.hold(kStart, Seconds(30));
  const Instant earlier = kStart - Seconds(900);
  EXPECT_EQ(Pacer(kLimits, first.state(), earlier, 1).next_start(), earlier + Seconds(30));
}

TEST(Budget, WikimediasDomainsShareOne) {
  const auto budget = [](const char* url) { return rate_group_of(require_url(url)); };
  EXPECT_EQ(budget("https://en.wiktionary.org/"), budget("https://de.m.wikipedia.org/"));
  EXPECT_NE(budget("https://en.wiktionary.org/"), budget("https://notwikipedia.org/"));
  EXPECT_EQ(budget("http://wiki.test/"), budget("https://www.wiki.test:8443/"));
  EXPECT_NE(budget("http://127.0.0.1:1/"), budget("http://127.0.0.1:2/"));
  EXPECT_EQ(rate_group_of(url_of_authority("[::1]:80")), budget("https://[::1]:80/"));
}

}  // namespace
}  // namespace wikicrawl::testing
