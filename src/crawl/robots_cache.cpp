#include "crawl/robots_cache.h"

#include "model/rate_group.h"

namespace wikicrawl {

std::optional<RobotsTask> RobotsCache::task_before(const Url& url, Instant now) const {
  constexpr std::chrono::hours kLifetime{12};
  if (const auto known = origins_.find(url.origin()); known != origins_.end()) {
    const Origin& origin = known->second;
    if (origin.rules && origin.trust != Trust::RereadDue && now - origin.fetched_at < kLifetime)
      return std::nullopt;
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
  if (redirect != nullptr) return {};
  if (std::holds_alternative<RobotsTask::Failure>(result)) {
    // The site is no longer seen to work.
    if (origin.trust == Trust::RereadDue)
      origin = {.rules = origin.rules, .rate_group = origin.rate_group, .trust = Trust::Provisional};
    return {};
  }

  Strings names{task.subject.origin()};
  // A redirect to another origin's robots.txt gives that origin's rules too.
  if (task.url.target() == kRobotsPath && task.url.origin() != names[0])
    names.insert(names.begin(), task.url.origin());
  std::vector<RobotsFile> files;
  for (const std::string& name : names) files.push_back({name, take(name, result, now)});
  return files;
}

std::string RobotsCache::take(const std::string& name, const RobotsTask::Result& result, Instant now) {
  Origin& origin = origins_[name];
  const bool site_works = origin.trust == Trust::RereadDue;
  const Instant absent_since = origin.absent_since.value_or(now);
  origin = {.fetched_at = now, .rate_group = rate_group_of(require_url(name))};

  std::string text;
  if (const auto* rules = std::get_if<RobotsTask::Rules>(&result)) {
    text = rules->text;
  } else if (const bool is_definite = std::get<RobotsTask::NoRules>(result).is_definite;
             !site_works || !is_definite) {
    text = stored_(name);
    const bool holds_rules = RobotsTxt(text, agent_).has_directives();
    if (!site_works) origin.trust = is_definite && !holds_rules ? Trust::Unopposed : Trust::Provisional;
    if (is_definite && holds_rules) origin.absent_since = absent_since;
  }
  origin.rules.emplace(text, agent_);
  return text;
}

void RobotsCache::on_response(const Url& url, bool is_good) {
  const auto known = origins_.find(url.origin());
  if (known == origins_.end() || known->second.trust == Trust::Confirmed) return;
  Trust& trust = known->second.trust;
  if (!is_good) {
    trust = Trust::Provisional;
  } else {
    trust = trust == Trust::Unopposed ? Trust::Confirmed : Trust::RereadDue;
  }
}

bool RobotsCache::seems_deleted(const Url& url) const {
  const auto known = origins_.find(url.origin());
  return known != origins_.end() && known->second.absent_since.has_value();
}

bool RobotsCache::drop_held_rules(const Url& url, Instant now) {
  constexpr Seconds kLeastAbsence{5};
  Origin& origin = origins_.at(url.origin());
  if (now - origin.absent_since.value_or(now) < kLeastAbsence) {
    origin.rules.reset();
    return false;
  }
  origin.rules.emplace("", agent_);
  return true;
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
