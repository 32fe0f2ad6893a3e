#include "web/backend.h"

#include "wikicrawl/store.h"

namespace wikicrawl::web {
namespace {

Backend::Sample sample_of(const Activity& activity, Instant now) {
  const Work& work = activity.work;
  return {now.time_since_epoch().count(),
          activity.status.requests,
          activity.traffic.errors(),
          activity.status.interval_s,
          work.name == "render" || work.name == "reextract" ? work.done : activity.status.pages,
          work.name,
          work.done};
}

}  // namespace

Backend::Backend(Subject shown)
    : subject(std::move(shown)), sampler_([this](const std::stop_token& stop) { take_samples(stop); }) {
  stopping_ = sampler_.get_stop_token();
}

bool Backend::has_store() {
  const std::scoped_lock lock(opening_);
  // The responses carry the status and the warnings of a list, so the log need not.
  if (!corpus_ && store_exists(subject.store))
    corpus_.emplace(subject.store, Observer{.warning = [](const std::string&) {}}, Corpus::Indexing::Manual);
  return corpus_.has_value();
}

bool Backend::has_replaced_store() {
  const std::scoped_lock lock(opening_);
  return corpus_ && corpus_->is_replaced();
}

std::uint64_t Backend::catch_up(Index index) {
  if (corpus_->unindexed(index) == 0) return 0;
  std::unique_lock lock(mutex_);
  Update& update = updates_[index];
  if (!update.done.valid() || update.done.wait_for(Seconds(0)) == std::future_status::ready) {
    update.left = 1;
    update.done = std::async(std::launch::async, [this, index, &update] {
      corpus_->update_index(index, false,
                            {.progress = [&](const Progress& progress) { update.left = progress.total; },
                             .should_stop = [&] { return stopping_.stop_requested(); }});
    });
  }
  const std::shared_future<void> done = update.done;
  lock.unlock();
  if (done.wait_for(std::chrono::seconds(3)) != std::future_status::ready)
    return std::max<std::uint64_t>(update.left, 1);
  done.get();
  return corpus_->unindexed(index);
}

void Backend::take_samples(const std::stop_token& stop) {
  constexpr std::size_t kMostSamples = 600;
  const SystemClock clock;
  std::condition_variable_any never;
  while (!stop.stop_requested()) {
    std::optional<Sample> sample;
    try {
      if (has_store()) sample = sample_of(corpus_->activity(), clock.now());
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a request will hit and report the same error
    }
    std::unique_lock lock(mutex_);
    // On PostgreSQL, a new store takes the old one's place unnoticed.
    if (sample && !samples_.empty() && sample->requests < samples_.back().requests) samples_.clear();
    if (sample) samples_.push_back(*sample);
    if (samples_.size() > kMostSamples) samples_.pop_front();
    never.wait_until(lock, stop, std::chrono::system_clock::now() + std::chrono::seconds(1),
                     [] { return false; });
  }
}

std::vector<Backend::Sample> Backend::samples() const {
  const std::scoped_lock lock(mutex_);
  return {samples_.begin(), samples_.end()};
}

void Backend::note_search(Seconds latency) {
  const std::scoped_lock lock(mutex_);
  search_latencies_.add(latency);
}

Latencies Backend::search_latencies() const {
  const std::scoped_lock lock(mutex_);
  return search_latencies_;
}

}  // namespace wikicrawl::web
