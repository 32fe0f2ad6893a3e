// The real crawl loop and store against random sites, faults and crashes.
// WIKICRAWL_SEEDS=FIRST-LAST picks other seeds than the usual ones.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <list>

#include "base/files.h"
#include "importing/importer.h"
#include "support/api_wiki.h"
#include "support/random_wiki.h"
#include "support/seeds.h"
#include "support/weather.h"

namespace wikicrawl::testing {
namespace {

Strings stored_texts(const World& world) {
  Strings lines;
  const auto snapshot = world.read()->snapshot();
  snapshot->for_each_page(
      [&](const PageHead& head) { lines.push_back(head.url + " " + snapshot->article(head).page.text); });
  std::ranges::sort(lines);
  return lines;
}

struct LinkedSites {
  std::string domain = "test";
  int workers = 1;
  bool has_outside_hosts = false;
};

void simulate_linked_sites(World& world, std::mt19937& random, const LinkedSites& setup) {
  Weather weather(world, random);
  std::list<RandomWiki> wikis;
  std::list<RandomWiki> outside;
  world.options.urls.clear();
  for (auto count = 1 + (random() % 3); count > 0; --count) {
    const std::string origin = fmt::format("https://wiki{}.{}", count, setup.domain);
    world.options.urls.push_back(wikis.emplace_back(origin, random).origin + "/wiki/start");
  }
  for (auto count = setup.has_outside_hosts ? 1 + (random() % 3) : 0; count > 0; --count) {
    const std::string origin = fmt::format("https://outside{}.test", count);
    wikis.front().outside_links.push_back(outside.emplace_back(origin, random).origin + "/wiki/start");
    world.options.scope = LinkScope::Follow;
    world.options.external_depth = 2;
  }
  world.override = [&](const Url& url) {
    EXPECT_FALSE(RandomWiki::is_closed(url)) << url.str();
    const RandomWiki& wiki =
        *std::ranges::find(url.host.starts_with("wiki") ? wikis : outside, url.origin(), &RandomWiki::origin);
    return weather.spoil(url, wiki.serve(url), wiki.crawl_delay);
  };

  for (int night = 0; night < 2; ++night) {
    weather.crawl_to_the_end(setup.workers);
    Strings expected;
    std::size_t failures = 0;
    for (RandomWiki& wiki : wikis) {
      std::ranges::move(wiki.expected_corpus(), std::back_inserter(expected));
      failures += wiki.expected_failures();
      wiki.change();
    }
    std::ranges::sort(expected);
    EXPECT_EQ(join(stored_texts(world), "\n"), join(expected, "\n")) << "night " << night;
    EXPECT_EQ(world.status().counters.failed, failures) << "night " << night;
    world.pass(3600);
    world.options.refresh = true;
  }
}

/// Runs the import again after each stop, as a user would.
void import_dump(World& world, const ApiWiki& wiki, std::mt19937& random) {
  const TempFolder folder;
  const std::string path = folder.write("dump.xml", wiki.dump());
  std::atomic<bool> stop = false;
  const ImportJob options{{.store = world.options.store},
                          [&] { return stop.load(); },
                          [&](const ImportProgress&) { stop = random() % 2 == 0; }};
  while (!import_file(path, options).finished) stop = false;
  EXPECT_EQ(wiki.stored(), wiki.truth());
  world.pass(3600);
  world.options.refresh = true;
}

void simulate_listed_site(World& world, std::mt19937& random, bool starts_from_dump) {
  Weather weather(world, random);
  ApiWiki wiki(world);
  wiki.has_api = random() % 3 != 0;
  if (!wiki.has_api) wiki.robots = "Sitemap: https://wiki.test/sitemap.xml";
  if (starts_from_dump) import_dump(world, wiki, random);
  // The edits fall in the middle of a run, which the next one must make up for.
  int edits_left = 0;
  world.override = [&, serve = world.override](const Url& url) {
    if (edits_left > 0 && random() % 3 == 0) {
      const std::string title = fmt::format("p{}", random() % 12);
      wiki.edit(title);
      if (--edits_left % 3 == 0) wiki.remove(title);
    }
    return weather.spoil(url, serve(url).value(), 0);
  };
  for (const int edits : {4, 6, 0}) {
    edits_left = edits;
    weather.crawl_to_the_end();
    world.pass(3600);
    world.options.refresh = true;
  }
  EXPECT_EQ(wiki.stored(), wiki.truth());
  EXPECT_EQ(world.status().coverage, Coverage::Listed);
}

struct Scenario {
  const char* name;
  void (*run)(World& world, std::mt19937& random);
};

/// Seeds take these in turn.
constexpr std::array kScenarios{
    Scenario{"listed", [](World& w, std::mt19937& r) { simulate_listed_site(w, r, false); }},
    Scenario{"linked", [](World& w, std::mt19937& r) { simulate_linked_sites(w, r, {}); }},
    Scenario{"imported", [](World& w, std::mt19937& r) { simulate_listed_site(w, r, true); }},
    Scenario{"workers", [](World& w, std::mt19937& r) { simulate_linked_sites(w, r, {.workers = 2}); }},
    Scenario{"outside",
             [](World& w, std::mt19937& r) { simulate_linked_sites(w, r, {.has_outside_hosts = true}); }},
    Scenario{"farm", [](World& w, std::mt19937& r) { simulate_linked_sites(w, r, {"miraheze.org"}); }},
};

/// Returns the seed's line of traces.tsv.
std::string simulate(std::int64_t seed) {
  SCOPED_TRACE(fmt::format("WIKICRAWL_SEEDS={}", seed));
  const Scenario& scenario = kScenarios.at(static_cast<std::size_t>(seed) % kScenarios.size());
  std::mt19937 random(static_cast<unsigned>(seed));
  World world;
  EXPECT_NO_THROW(scenario.run(world, random));
  std::string trace;
  for (const Visit& visit : world.visits) trace += fmt::format("{:.3f} {}\n", visit.time, visit.url);
  return fmt::format("{}\t{}\t{}\t{:016x}", seed, scenario.name, world.visits.size(), hash64(trace));
}

TEST(Simulation, EveryCrawlIsPoliteEndsAndEqualsTheModel) {
  const std::string path = source_path("tests/crawl/traces.tsv");
  const bool records = !setting("WIKICRAWL_RECORD_TRACES").empty();
  // On PostgreSQL even a single process is a worker, which waits for leases.
  const bool compares = !records && setting("WIKICRAWL_TEST_POSTGRES").empty();
  const std::string file = compares ? read_file(path) : "";
  const auto recorded = tokens(file, "\n");

  std::string traces = "# Seed, scenario, number of requests, and a hash of their URLs and times.\n";
  const auto [first, last] = seed_range("1-240");
  for (auto seed = first; seed <= last && !HasFailure(); ++seed) {
    const std::string trace = simulate(seed);
    traces += trace + "\n";
    if (seed >= std::ssize(recorded)) continue;
    EXPECT_EQ(trace, recorded[static_cast<std::size_t>(seed)])
        << "The requests have changed. If that is intended, run this test with WIKICRAWL_RECORD_TRACES=1.";
  }
  if (records && !HasFailure()) write_file(path, traces);
}

TEST(Simulation, ChangesDuringTheListingAfterAnImportAreFound) {
  for (const int seed : {776, 1106}) simulate(seed);
}

}  // namespace
}  // namespace wikicrawl::testing
