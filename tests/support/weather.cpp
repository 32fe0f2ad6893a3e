#include "support/weather.h"

#include <gtest/gtest.h>

#include "store/check.h"

namespace wikicrawl::testing {
namespace {

constexpr double kSlack = 1e-5;

/// The wikis of a farm share one rate limit.
std::string operator_of(const Url& url) { return url.host.ends_with(".miraheze.org") ? "farm" : url.host; }

}  // namespace

Weather::Weather(World& world, std::mt19937& random) : world_(world), random_(random) {
  world.options.concurrency = 1 + (random() % 8);
  world.options.min_interval = chance(0.5) ? 0.2 : between(0.2, 3);
  world.crashes = [this] { return crashes_at_commit(); };
}

void Weather::check_timing(const Url& url, double crawl_delay) {
  Server& server = servers_[url.host];
  Operator& owner = operators_[operator_of(url)];
  const double now = world_.time();
  EXPECT_GE(now - owner.last_request, world_.options.min_interval.value() - kSlack)
      << "before " << url.str() << " at " << now;
  // A run reads robots.txt first, so only its other requests must know every Crawl-delay of a farm.
  const bool knows_delay = server.has_rules && (url.path != "/robots.txt" || operator_of(url) == url.host);
  EXPECT_GE(now - server.last_request, (knows_delay ? crawl_delay : 0) - kSlack)
      << "Crawl-delay, before " << url.str() << " at " << now;
  for (const Hold& hold : owner.holds)
    EXPECT_FALSE(now > hold.from + kSlack && now < hold.until - kSlack) << "Retry-After, at " << now;
  owner.last_request = server.last_request = now;
  server.has_rules |= url.path != "/robots.txt";
}

Reply Weather::spoil(const Url& url, Reply reply, double crawl_delay) {
  check_timing(url, crawl_delay);
  Server& server = servers_[url.host];
  const double now = world_.time();
  const double latency = chance(0.1) ? between(0, 20) : between(0, 0.4);
  if (now > server.outage_ends && chance(fault_rate_ / 8)) server.outage_ends = now + between(1, 3000);
  if (now <= server.outage_ends) {
    reply = chance(0.5) ? Reply{503} : Reply{0, "", {}, FetchError::Network};
  } else if (chance(fault_rate_ / 2)) {
    const auto seconds = random_() % 200;
    reply = {429, "", {{"retry-after", std::to_string(seconds)}}};
    operators_[operator_of(url)].holds.push_back(
        {now + latency, now + latency + static_cast<double>(seconds)});
  } else if (chance(fault_rate_) && errors_[url.str()]++ == 0) {
    reply = chance(0.5) ? Reply{500} : Reply{0, "", {}, FetchError::Network};
  }
  reply.latency = latency;
  return reply;
}

void Weather::crawl_to_the_end(int workers) {
  crashes_left_ = random_() % 12;
  world_.run_workers(workers, [&] {
    while (!world_.survives()) recover_from_crash();
  });
  world_.pass(world_.options.lease);  // In a shared store, a crashed worker is listed for that long.
  EXPECT_EQ(world_.status().state, RunState::Complete);
  check_store(*world_.read()->snapshot(), {[](const std::string& damage) { ADD_FAILURE() << damage; },
                                           [](const char*, std::uint64_t) {}});
}

double Weather::between(double low, double high) {
  return low + ((high - low) * static_cast<double>(random_()) / std::mt19937::max());
}

bool Weather::crashes_at_commit() {
  const bool crashes = crashes_left_ > 0 && chance(crash_rate_);
  if (crashes) --crashes_left_;
  if (!crashes) last_commits_[world_.worker()] = world_.time();
  return crashes;
}

void Weather::recover_from_crash() {
  // The next run cannot know of a Retry-After that was not committed.
  const double last_commit = last_commits_[world_.worker()];
  for (auto& [name, owner] : operators_)
    std::erase_if(owner.holds, [&](const Hold& hold) { return hold.from > last_commit + kSlack; });
  if (chance(0.5)) world_.pass(between(0, 100));
}

}  // namespace wikicrawl::testing
