#pragma once

#include <random>

#include "support/api_wiki.h"
#include "support/world.h"

namespace wikicrawl::testing {

/// While it exists, the wiki has a few random faults of the kinds that look like final responses.
class SiteFaults {
 public:
  SiteFaults(World& world, ApiWiki& wiki, std::mt19937& random);
  SiteFaults(const SiteFaults&) = delete;
  SiteFaults& operator=(const SiteFaults&) = delete;
  ~SiteFaults() { wiki_.fault = nullptr; }

  [[nodiscard]] std::string names() const { return join(names_, ", "); }

 private:
  using Fault = std::function<std::optional<Reply>(const Url&)>;

  Fault page_fault();
  Fault listing_fault();
  Fault robots_fault();
  Fault outage();
  Fault stale_cache();
  /// Says for each request in turn whether it is hit: a run of them, every second one, or some at random.
  std::function<bool()> pattern();
  Reply wrong_reply(std::size_t kind, const Url& url);

  World& world_;
  ApiWiki& wiki_;
  std::mt19937& random_;
  std::vector<Fault> faults_;
  Strings names_;
};

}  // namespace wikicrawl::testing
