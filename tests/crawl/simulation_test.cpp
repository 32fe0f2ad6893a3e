// The real crawl loop and store against random sites, faults and crashes. WIKICRAWL_SEEDS=FIRST-LAST picks
// other seeds than the usual ones.
#include <fmt/core.h>

#include <cstdlib>
#include <list>

#include "store/check.h"
#include "support/api_wiki.h"
#include "support/check.h"
#include "support/random_wiki.h"

namespace wikicrawl::testing {
namespace {

/// Makes a World slow and unreliable, and watches the crawl's manners in it.
class Weather {
 public:
  Weather(World& world, std::mt19937& random) : world_(world), random_(random) {
    world.options.concurrency = 1 + (random() % 8);
    world.options.min_interval = chance(0.5) ? 0.2 : between(0.2, 3);
    world.crashes = [this] { return crashes_at_commit(); };
  }

  Reply spoil(const Url& url, Reply reply, double crawl_delay) {
    Site& site = sites_[url.host];
    const double now = world_.time();
    const double least = std::max(world_.options.min_interval.value(), site.has_rules ? crawl_delay : 0);
    EXPECT_GE(now - site.last_request, least - kSlack) << "before " << url.str() << " at " << now;
    for (const Hold& hold : site.holds)
      EXPECT_FALSE(now > hold.from + kSlack && now < hold.until - kSlack) << "Retry-After, at " << now;
    site.last_request = now;
    site.has_rules |= url.path != "/robots.txt";

    const double latency = chance(0.1) ? between(0, 20) : between(0, 0.4);
    if (now > site.outage_ends && chance(fault_rate_ / 8)) site.outage_ends = now + between(1, 3000);
    if (now <= site.outage_ends) {
      reply = chance(0.5) ? Reply{503} : Reply{0, "", {}, FetchError::Network};
    } else if (chance(fault_rate_ / 2)) {
      const auto seconds = random_() % 200;
      reply = {429, "", {{"retry-after", std::to_string(seconds)}}};
      site.holds.push_back({now + latency, now + latency + static_cast<double>(seconds)});
    } else if (chance(fault_rate_) && errors_[url.str()]++ == 0) {
      reply = chance(0.5) ? Reply{500} : Reply{0, "", {}, FetchError::Network};
    }
    reply.latency = latency;
    return reply;
  }

  /// Runs the command again after each crash, as a user would. A World fails a crawl that does not end.
  void crawl_to_the_end() {
    crashes_left_ = random_() % 12;
    while (!world_.survives()) {
      // What was not committed before the crash, the next run cannot know.
      for (auto& [host, site] : sites_)
        std::erase_if(site.holds, [&](const Hold& hold) { return hold.from > last_commit_ + kSlack; });
      if (chance(0.5)) world_.pass(between(0, 100));
    }
    world_.pass(world_.options.lease);  // On PostgreSQL, a crashed worker is listed for that long.
    EXPECT_EQ(world_.status().state, "complete");
    check_store(*world_.read()->snapshot(), {[](const std::string& damage) { ADD_FAILURE() << damage; },
                                             [](const char*, std::uint64_t) {}});
  }

 private:
  static constexpr double kSlack = 1e-5;

  struct Hold {
    double from;
    double until;
  };
  struct Site {
    double last_request = -kNever;
    double outage_ends = -1;
    bool has_rules = false;
    std::vector<Hold> holds;
  };

  double between(double low, double high) {
    return low + ((high - low) * static_cast<double>(random_()) / std::mt19937::max());
  }
  bool chance(double probability) { return between(0, 1) < probability; }

  bool crashes_at_commit() {
    const bool crashes = crashes_left_ > 0 && chance(crash_rate_);
    crashes ? void(--crashes_left_) : void(last_commit_ = world_.time());
    return crashes;
  }

  World& world_;
  std::mt19937& random_;
  double fault_rate_ = between(0, 0.3);
  double crash_rate_ = between(0, 0.3);
  std::size_t crashes_left_ = 0;
  double last_commit_ = 0;
  std::map<std::string, Site> sites_;
  std::map<std::string, int> errors_;
};

Strings stored_texts(const World& world) {
  Strings lines;
  const auto snapshot = world.read()->snapshot();
  snapshot->for_each_page(
      [&](const PageHead& head) { lines.push_back(head.url + " " + snapshot->article(head).page.text); });
  std::ranges::sort(lines);
  return lines;
}

void simulate_linked_sites(std::mt19937& random) {
  World world;
  Weather weather(world, random);
  std::list<RandomWiki> wikis;
  world.options.urls.clear();
  for (auto count = 1 + (random() % 3); count > 0; --count)
    world.options.urls.push_back(
        wikis.emplace_back(fmt::format("https://wiki{}.test", count), random).origin + "/wiki/start");
  world.override = [&](const Url& url) {
    EXPECT_FALSE(RandomWiki::is_closed(url)) << url.str();
    const RandomWiki& wiki = *std::ranges::find(wikis, url.origin(), &RandomWiki::origin);
    return weather.spoil(url, wiki.serve(url), wiki.crawl_delay);
  };

  for (int night = 0; night < 2; ++night) {
    weather.crawl_to_the_end();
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

void simulate_listed_site(std::mt19937& random) {
  World world;
  Weather weather(world, random);
  ApiWiki wiki(world);
  wiki.has_api = random() % 3 != 0;
  if (!wiki.has_api) wiki.robots = "Sitemap: https://wiki.test/sitemap.xml";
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
  EXPECT_EQ(world.status().coverage, "listed");
}

TEST(Simulation, EveryCrawlIsPoliteEndsAndEqualsTheModel) {
  const char* chosen = std::getenv("WIKICRAWL_SEEDS");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  const std::string_view range = chosen != nullptr ? chosen : "1-300";
  const auto first = parse_integer(before(range, "-")).value();
  for (auto seed = first; seed <= parse_integer(after(range, "-")).value_or(first) && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("WIKICRAWL_SEEDS={}", seed));
    std::mt19937 random(static_cast<unsigned>(seed));
    EXPECT_NO_THROW(seed % 4 == 0 ? simulate_listed_site(random) : simulate_linked_sites(random));
  }
}

}  // namespace
}  // namespace wikicrawl::testing
