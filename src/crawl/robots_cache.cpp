#include "crawl/robots_cache.h"

#include "model/rate_group.h"
#include "url/host.h"

namespace wikicrawl {
namespace {

constexpr std::chrono::hours kLifetime{12};
constexpr int kMaxRedirects = 5;
constexpr std::string_view kPath = "/robots.txt";

Url robots_url(const Url& url) { return {url.scheme, url.host, url.port, std::string(kPath), std::nullopt}; }

}  // namespace

std::optional<Url> RobotsCache::request_due(const Url& url, Instant now) const {
  const auto known = origins_.find(url.origin());
  if (known == origins_.end()) return robots_url(url);
  const Origin& origin = known->second;
  if (origin.rules && now - origin.fetched_at < kLifetime) return std::nullopt;
  return origin.next_hop.value_or(robots_url(url));
}

std::string RobotsCache::on_response(const Url& url, const Response& response, Instant now) {
  Origin& origin = origins_[url.origin()];
  const std::optional<Url> hop = std::exchange(origin.next_hop, std::nullopt);
  const int hops = std::exchange(origin.hops, 0);
  const bool has_its_start =
      response.error == FetchError::TooLarge && !response.body.empty() && !response.is_compressed();
  if ((response.error != FetchError::None && !has_its_start) || response.status == 429 ||
      response.status >= 500) {
    return response.summary();
  }

  if (const auto target = hop.value_or(robots_url(url)).resolve(response.header("location"));
      response.is_redirect() && target && hops < kMaxRedirects) {
    // The limits and the contact of a loopback crawl are not fit for a public host, nor may a public one aim
    // inward.
    if (is_loopback(target->host) != is_loopback(url.host)) return "a redirect to " + target->str();
    origin.next_hop = target;
    origin.hops = hops + 1;
    return "";
  }

  Inflated body = response.is_success() ? response.decoded_body() : Inflated{};
  if (body.status != Inflated::Status::Ok) return "its gzip stream is damaged or too large";
  if (body.bytes.size() > RobotsTxt::kMaxBytes) body.bytes.resize(RobotsTxt::kMaxBytes + 1);
  if (hop && hop->target() == kPath && hop->origin() != url.origin()) accept(hop->origin(), body.bytes, now);
  accept(url.origin(), std::move(body.bytes), now);
  return "";
}

void RobotsCache::accept(const std::string& origin, std::string text, Instant now) {
  origins_[origin] = {RobotsTxt(text, agent_), now, std::nullopt, 0, rate_group_of(require_url(origin))};
  updates_.push_back({origin, std::move(text)});
}

void RobotsCache::forget_unless(const std::function<bool(const std::string&)>& is_needed) {
  constexpr std::size_t kMostKept = 4096;
  if (origins_.size() > kMostKept)
    std::erase_if(origins_, [&](const auto& origin) {
      return origin.second.rules && !is_needed(origin.second.budget);
    });
}

const RobotsTxt* RobotsCache::rules(const Url& url) const {
  const auto known = origins_.find(url.origin());
  if (known == origins_.end()) return nullptr;
  const std::optional<RobotsTxt>& rules = known->second.rules;
  return rules ? &*rules : nullptr;
}

Seconds RobotsCache::crawl_delay(const std::string& budget) const {
  Seconds longest{0};
  for (const auto& [name, origin] : origins_) {
    if (origin.rules && origin.budget == budget) longest = std::max(longest, origin.rules->crawl_delay());
  }
  return longest;
}

Decision apply_robots(const RobotsTxt* rules, const Url& url, Decision decision) {
  if (rules == nullptr || !decision.accepted()) return decision;
  const RobotsTxt::Verdict verdict = rules->check(url.target());
  return verdict.allowed ? decision
                         : Decision{SkipReason::Robots, "robots.txt closes it with " + verdict.rule};
}

}  // namespace wikicrawl
