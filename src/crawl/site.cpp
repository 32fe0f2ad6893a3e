#include "crawl/site.h"

#include <fmt/format.h>

namespace wikicrawl {

Site::Site(std::string name, bool outside, OutageRecord saved, std::size_t start_urls, Instant now)
    : outages(std::move(saved), start_urls),
      is_outside(outside),
      name_(std::move(name)),
      queue_(hash64(name_)),
      last_success_(now) {}

bool Site::may_start(bool alone) const {
  return !is_busy() || !(alone || runs_alone_ || outages.in_outage());
}

void Site::on_started(bool alone, Instant now) {
  ++open_requests_;
  runs_alone_ = alone;
  last_start_ = now;
}

void Site::on_finished() {
  --open_requests_;
  if (outages.refusal().empty()) return;
  block(fmt::format("{} refuses the crawl: it answers with {}. {}", name_, outages.refusal(),
                    advice.empty() ? "Ask its operators for access or try later, with 'wikicrawl --resume'. "
                                     "If you have an account, see --user. If a MediaWiki's API is open, "
                                     "start from the URL of its api.php."
                                   : advice));
}

void Site::on_success(Instant now) {
  last_success_ = now;
  last_error_.reset();
  backoff_ = Seconds(0);
  retry_at_ = now;
}

void Site::on_error(const std::string& reason, Seconds max_backoff, Instant now) {
  constexpr Seconds kFirstBackoff{0.4};
  last_error_ = reason;
  backoff_ = std::min(std::max(backoff_ * 2, kFirstBackoff), max_backoff);
  retry_at_ = now + backoff_;
}

std::string Site::why_down() const {
  return outages.in_outage() || !outages.has_answered() ? last_error_.value_or("") : "";
}

void Site::block(std::string reason) {
  if (blocked_.empty()) blocked_ = std::move(reason);
}

void Site::check_give_up_timeout(Seconds timeout, Instant held_until, Instant now) {
  const bool is_silent = last_error_ || held_until > now || (is_busy() && now - last_start_ >= timeout);
  if (!is_silent || now - last_success_ < timeout) return;
  const std::string cause = held_until > now
                                ? "it asks for a pause of another " + format_duration(held_until - now)
                                : last_error_.value_or("no response at all");
  block(fmt::format("{} has given no good answer for {} ({}). Run 'wikicrawl --resume' when it is back.",
                    name_, format_duration(now - last_success_), cause));
}

}  // namespace wikicrawl
