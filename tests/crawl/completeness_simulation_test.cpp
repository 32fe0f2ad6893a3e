// Random passing faults of a site against the two promises of completeness.
// WIKICRAWL_SEEDS=FIRST-LAST picks other seeds than the usual ones.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/api_wiki.h"
#include "support/seeds.h"
#include "support/site_faults.h"

namespace wikicrawl::testing {
namespace {

void change_some_pages(World& world, ApiWiki& wiki, std::mt19937& random) {
  for (auto count = random() % 6; count > 0; --count) {
    const std::string title = fmt::format("p{}", random() % 30);
    wiki.edit(title);
    if (random() % 4 == 0) wiki.remove(title);
    world.pass(1);  // The wiki's lists do not order the changes of one second.
  }
}

std::string differences(const ApiWiki& wiki) {
  const Strings stored = wiki.stored();
  const Strings truth = wiki.truth();
  std::string lines;
  for (const std::string& page : stored) lines += has(truth, page) ? "" : " extra: " + page;
  for (const std::string& page : truth) lines += has(stored, page) ? "" : " lacking: " + page;
  return lines;
}

/// A fault can leave a run waiting, refused, or with a start URL that seems not to exist.
void run_for_a_night(World& world) {
  try {
    while (!world.survives()) {
    }
  } catch (const Error& error) {
    EXPECT_TRUE(contains(error.what(), "the start URL")) << error.what();
  }
  world.pass(86400);
  world.options.refresh = true;
}

/// Returns how many nights claimed a complete corpus.
int simulate_faults(std::int64_t seed) {
  SCOPED_TRACE(fmt::format("WIKICRAWL_SEEDS={}", seed));
  std::mt19937 random(static_cast<unsigned>(seed));
  World world;
  ApiWiki wiki(world);
  for (auto count = random() % 20; count > 0; --count) wiki.edit(fmt::format("p{}", 8 + count));
  wiki.has_api = random() % 4 != 0;
  wiki.batch_size = 4 + (random() % 8);
  wiki.robots = fmt::format("User-agent: *\nDisallow: /w/index.php\n{}",
                            wiki.has_api ? "" : "Sitemap: https://wiki.test/sitemap.xml");
  world.pass(3600);
  world.options.concurrency = 1 + (random() % 4);
  world.options.max_attempts = 1 + (random() % 3);
  world.options.max_time = 3600;
  world.crashes = [&] { return random() % 60 == 0; };

  int claims = 0;
  Strings history;
  for (auto nights = 1 + (random() % 3); nights > 0; --nights) {
    const SiteFaults faults(world, wiki, random);
    change_some_pages(world, wiki, random);
    world.pass(3600);
    run_for_a_night(world);
    const Status status = world.status();
    history.push_back(faults.names() + " -> " + status.why_incomplete);
    // "links-only" and `behind` say in so many words that the corpus may differ.
    if (!status.is_complete() || status.coverage != Coverage::Listed || status.counters.behind > 0) continue;
    ++claims;
    EXPECT_EQ(differences(wiki), "") << "it claims to be complete after:\n" << join(history, "\n");
  }

  world.options.max_time.reset();
  run_for_a_night(world);
  EXPECT_EQ(differences(wiki), "") << "one refresh has not healed it after:\n" << join(history, "\n");
  EXPECT_EQ(world.status().why_incomplete + name_of(world.status().coverage), "listed")
      << join(history, "\n");
  if (::testing::Test::HasFailure()) {
    for (const Visit& visit : world.visits) fmt::print("{:.1f} {}\n", visit.time, visit.target);
  }
  return claims;
}

TEST(CompletenessSimulation, ACompleteCorpusEqualsTheSiteAndOneRefreshMakesItSo) {
  const auto [first, last] = seed_range("1-150");
  int claims = 0;
  for (auto seed = first; seed <= last && !HasFailure(); ++seed) claims += simulate_faults(seed);
  if (last - first >= 20) {
    EXPECT_GT(claims, 0) << "the first property was never put to the test";
  }
}

TEST(CompletenessSimulation, RareOrdersOfFaults) {
  simulate_faults(3035);  // A listing is resumed at the target of a wrong redirect.
  simulate_faults(5401);  // A listing is resumed after one of its requests failed.
  simulate_faults(5900);  // The change list fails after an earlier night's listing has ended.
  simulate_faults(6499);  // A file comes in place of a stored page that only a sitemap names.
}

}  // namespace
}  // namespace wikicrawl::testing
