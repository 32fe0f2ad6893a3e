#include "web/backend.h"

#include "library/work.h"

namespace wikicrawl::web {
namespace {

Backend::Sample sample_of(const Store& store, Instant now) {
  const auto snapshot = store.snapshot();
  const Status status = read_status(store, *snapshot);
  const Work work = work_in(*snapshot, status);
  return {now.time_since_epoch().count(),
          status.counters.requests,
          status.counters.traffic.errors(),
          status.interval.count(),
          work.name == "render" || work.name == "reextract" ? work.done : status.pages,
          work.name,
          work.done};
}

}  // namespace

Backend::Backend(std::string location, ReadWordChoice read_flags)
    : read_word_choice(std::move(read_flags)),
      location_(std::move(location)),
      sampler_([this](const std::stop_token& stop) { take_samples(stop); }) {
  stopping_ = sampler_.get_stop_token();
}

bool Backend::has_store() {
  const std::scoped_lock lock(opening_);
  if (!store_ && store_exists(location_)) store_ = open_store(location_, Access::Read);
  return store_ != nullptr;
}

bool Backend::has_replaced_store() {
  const std::scoped_lock lock(opening_);
  return store_ && store_->is_replaced();
}

std::string Backend::version() const {
  const auto snapshot = store_->snapshot();
  return fmt::format("{} {}", snapshot->identity(), snapshot->counters().last_change);
}

std::uint64_t Backend::catch_up(const DerivedIndex::Kind& kind) {
  if (DerivedIndex(*store_, kind).changes_behind(*store_->snapshot()) == 0) return 0;
  std::unique_lock lock(mutex_);
  Update& update = updates_[&kind];
  if (!update.done.valid() || update.done.wait_for(Seconds(0)) == std::future_status::ready) {
    update.left = 1;
    update.done = std::async(std::launch::async, [this, &kind, &update] {
      DerivedIndex(*store_, kind).update(false, [&](std::uint64_t left) {
        update.left = left;
        return !stopping_.stop_requested();
      });
    });
  }
  const std::shared_future<void> done = update.done;
  lock.unlock();
  if (done.wait_for(std::chrono::seconds(3)) != std::future_status::ready)
    return std::max<std::uint64_t>(update.left, 1);
  done.get();
  return DerivedIndex(*store_, kind).changes_behind(*store_->snapshot());
}

void Backend::take_samples(const std::stop_token& stop) {
  constexpr std::size_t kMostSamples = 600;
  const SystemClock clock;
  std::condition_variable_any never;
  while (!stop.stop_requested()) {
    std::optional<Sample> sample;
    try {
      if (has_store()) sample = sample_of(*store_, clock.now());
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
