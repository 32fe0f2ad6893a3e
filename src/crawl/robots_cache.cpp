#include "crawl/robots_cache.h"

#include "model/rate_group.h"

namespace wikicrawl {

std::optional<RobotsTask> RobotsCache::task_before(const Url& url, Instant now) const {
  constexpr std::chrono::hours kLifetime{12};
  if (const auto known = origins_.find(url.origin()); known != origins_.end()) {
    const Origin& origin = known->second;
    if (origin.rules && now - origin.fetched_at < kLifetime) return std::nullopt;
    if (origin.redirected_to) return RobotsTask{url, *origin.redirected_to, origin.redirects};
  }
  return RobotsTask{url, {url.scheme, url.host, url.port, std::string(kRobotsPath)}};
}

std::vector<RobotsFile> RobotsCache::add(const RobotsTask& task, const RobotsTask::Result& result,
                                         Instant now) {
  Origin& origin = origins_[task.subject.origin()];
  const auto* redirect = std::get_if<RobotsTask::Redirect>(&result);
  origin.redirected_to = redirect != nullptr ? std::optional(redirect->target) : std::nullopt;
  origin.redirects = redirect != nullptr ? task.redirects + 1 : 0;
  const auto* rules = std::get_if<RobotsTask::Rules>(&result);
  if (rules == nullptr) return {};

  std::vector<RobotsFile> files;
  // A redirect to another origin's robots.txt gives that origin's rules too.
  if (task.url.target() == kRobotsPath && task.url.origin() != task.subject.origin())
    files.push_back({task.url.origin(), rules->text});
  files.push_back({task.subject.origin(), rules->text});
  for (const RobotsFile& file : files)
    origins_[file.origin] = {RobotsTxt(file.text, agent_), now, rate_group_of(require_url(file.origin))};
  return files;
}

const RobotsTxt* RobotsCache::rules(const Url& url) const {
  const auto known = origins_.find(url.origin());
  if (known == origins_.end()) return nullptr;
  const std::optional<RobotsTxt>& rules = known->second.rules;
  return rules ? &*rules : nullptr;
}

Seconds RobotsCache::crawl_delay(const std::string& rate_group) const {
  Seconds longest{0};
  for (const auto& [name, origin] : origins_) {
    if (origin.rules && origin.rate_group == rate_group)
      longest = std::max(longest, origin.rules->crawl_delay());
  }
  return longest;
}

void RobotsCache::forget(const std::string& rate_group) {
  std::erase_if(origins_, [&](const auto& origin) { return origin.second.rate_group == rate_group; });
}

void RobotsCache::shrink(const std::function<bool(const std::string&)>& is_needed) {
  constexpr std::size_t kMostKept = 4096;
  if (origins_.size() <= kMostKept) return;
  std::erase_if(origins_, [&](const auto& origin) {
    return origin.second.rules && !is_needed(origin.second.rate_group);
  });
}

Decision apply_robots(const RobotsTxt* rules, const Url& url, Decision decision) {
  if (rules == nullptr || !decision.accepted()) return decision;
  const RobotsTxt::Verdict verdict = rules->check(url.target());
  return verdict.allowed ? decision
                         : Decision{SkipReason::Robots, "robots.txt closes it with " + verdict.rule};
}

}  // namespace wikicrawl
