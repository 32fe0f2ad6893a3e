#include "crawl/policies/outside_hosts.h"

#include "base/log.h"

namespace wikicrawl {

void OutsideHosts::on_response(const Url& url, const Response& response) {
  if (response.error == FetchError::PrivateAddress || response.error == FetchError::Certificate)
    return give_up(url, response.error_text);
  // One broken page can cause `max_attempts_` errors in a row, so only one more shows that the host is at
  // fault.
  if (response.error == FetchError::Network ||
      (response.status >= 400 && response.status != 404 && response.status != 410)) {
    if (++by_origin_[url.origin()].in_a_row > max_attempts_) give_up(url, response.summary());
  } else if (const auto known = by_origin_.find(url.origin()); known != by_origin_.end()) {
    known->second.in_a_row = 0;
  }
}

void OutsideHosts::on_robots_failure(const Url& url, const std::string& error) {
  if (++by_origin_[url.origin()].with_robots >= max_attempts_) give_up(url, "robots.txt: " + error);
}

bool OutsideHosts::gives_up_for_wait(const Url& url, Seconds wait) {
  constexpr Seconds kLongestWait{600};
  if (wait > kLongestWait) give_up(url, "it asks for a pause of " + format_duration(wait));
  return wait > kLongestWait;
}

void OutsideHosts::give_up(const Url& url, std::string reason) {
  constexpr std::size_t kMostListed = 20;
  std::string& verdict = by_origin_[url.origin()].verdict;
  if (!verdict.empty()) return;
  if (activity_.unresponsive_count++ < kMostListed)
    activity_.unresponsive.push_back({url.authority(), reason});
  log::info("gave up on the outside host {}: {}", url.authority(), reason);
  verdict = std::move(reason);
}

std::string OutsideHosts::why_given_up(const Url& url) const {
  const auto known = by_origin_.find(url.origin());
  return known == by_origin_.end() ? "" : known->second.verdict;
}

FetchResult OutsideHosts::result_of(ClassifiedResponse response) {
  if (response.is_usable()) return std::move(response.result);
  return Failed{response.reason, response.kind == ClassifiedResponse::Kind::Refusal ||
                                     response.kind == ClassifiedResponse::Kind::OverLimit};
}

}  // namespace wikicrawl
