#include <algorithm>

#include "base/clock.h"
#include "wikicrawl/activity.h"

namespace wikicrawl {
namespace {

void add_to(std::vector<Traffic::Answers>& answers, const Traffic::Answers& more) {
  auto found = std::ranges::lower_bound(answers, more.status, {}, &Traffic::Answers::status);
  if (found == answers.end() || found->status != more.status) found = answers.insert(found, {more.status, 0});
  found->count += more.count;
}

}  // namespace

void Latencies::add(Seconds latency) {
  const auto bucket =
      static_cast<std::size_t>(std::ranges::lower_bound(kBounds, latency.count()) - kBounds.begin());
  counts.resize(std::max(counts.size(), bucket + 1));
  ++counts[bucket];
  sum += latency;
}

void Latencies::add(const Latencies& other) {
  counts.resize(std::max(counts.size(), other.counts.size()));
  for (std::size_t i = 0; i < other.counts.size(); ++i) counts[i] += other.counts[i];
  sum += other.sum;
}

void Traffic::count_answer(int status, Seconds latency) {
  add_to(answers, {status, 1});
  fetch.add(latency);
}

void Traffic::add(const Traffic& other) {
  for (const Answers& more : other.answers) add_to(answers, more);
  fetch.add(other.fetch);
  parse.add(other.parse);
  commit.add(other.commit);
}

std::uint64_t Traffic::errors() const {
  std::uint64_t sum = 0;
  for (const auto& [status, count] : answers)
    sum += status == 0 || (status >= 400 && status != 404 && status != 410) ? count : 0;
  return sum;
}

}  // namespace wikicrawl
