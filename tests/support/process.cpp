#include "support/process.h"

namespace wikicrawl::testing {

void Process::start(const Request& request) {
  Delivery delivery = network_(request);
  sent_.push_back(request.id);
  in_flight_.emplace(delivery.arrives, std::move(delivery.response));
}

FetchEvents Process::wait(Seconds limit) {
  FetchEvents events{std::exchange(sent_, {}), {}};
  if (!events.sent.empty()) return events;
  const Instant next_response = in_flight_.empty() ? Instant::max() : in_flight_.begin()->first;
  sleep_until_(std::min(clock_.now() + limit + Seconds(1e-6), next_response));
  while (!in_flight_.empty() && in_flight_.begin()->first <= clock_.now()) {
    events.finished.push_back(std::move(in_flight_.extract(in_flight_.begin()).mapped()));
    if (events.finished.back().status >= 400) events.error_heads.push_back(events.finished.back());
  }
  return events;
}

}  // namespace wikicrawl::testing
