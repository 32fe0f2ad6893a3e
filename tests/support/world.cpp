#include "support/world.h"

#include "base/error.h"
#include "base/log.h"
#include "crawl/settings.h"
#include "exporting/records.h"

namespace wikicrawl::testing {
namespace {

constexpr double kEndOfTime = 30 * 86400;

class CrashingStore final : public Store {
 public:
  CrashingStore(std::unique_ptr<Store> store, const std::function<bool()>& crashes, const Clock& clock)
      : store_(std::move(store)),
        crashes_(crashes),
        clock_(clock),
        is_shared_(store_->shared_time().has_value()) {}

  [[nodiscard]] std::optional<Instant> shared_time() const override {
    return is_shared_ ? std::optional(clock_.now() + std::chrono::hours(5)) : std::nullopt;
  }

  [[nodiscard]] std::unique_ptr<Snapshot> snapshot() const override { return store_->snapshot(); }
  [[nodiscard]] std::optional<int> writer() const override { return store_->writer(); }
  [[nodiscard]] std::string index_folder() const override { return store_->index_folder(); }
  void write(const std::function<void(Transaction&)>& change) override {
    store_->write([&](Transaction& transaction) {
      change(transaction);
      if (crashes_ && crashes_()) throw Crash();
    });
  }

 private:
  std::unique_ptr<Store> store_;
  const std::function<bool()>& crashes_;
  const Clock& clock_;
  bool is_shared_;
};

}  // namespace

Reply redirect_to(std::string location) { return {301, "", {{"location", std::move(location)}}}; }

World::World() {
  log::set_level(log::Level::Error);
  options.store = store_.location();
  options.lease = 600;
  options.urls = {"https://wiki.test/wiki/start"};
  options.contact = "tests@wiki.test";
}

void World::add_page(const std::string& title, const Strings& links) {
  replies[wiki_path(title)] = {200,
                               WikiPage{title, "<p>About " + title + ".</p>" + wiki_links(links)}.html()};
}

void World::add_star(int count) {
  Strings titles;
  for (int i = 0; i < count; ++i) add_page(titles.emplace_back("p" + std::to_string(i)));
  add_page("start", titles);
}

CrawlResult World::crawl() {
  sent_.clear();
  in_flight_.clear();
  results_.clear();
  CrashingStore store(open_store(options.store, Access::Create, Sharing::WithWorkers), crashes, *this);
  WorkerMemory memory;
  CrawlRecord plan = plan_crawl(store.snapshot()->crawl(), options);
  return Crawler({*this, *this, *this, store, Seconds(30)}, std::move(plan), options, memory).run();
}

bool World::survives() {
  try {
    crawl();
    return true;
  } catch (const Crash&) {
    return false;
  }
}

void World::start(const Request& request) {
  request_headers = request.headers;
  visits.push_back({time(), request.url.str(), request.url.target()});
  std::optional<Reply> reply = override ? override(request.url) : std::nullopt;
  for (const std::string& key : {request.url.str(), request.url.target()}) {
    if (!reply && replies.contains(key)) reply = replies.at(key);
  }
  const Reply chosen = reply.value_or(Reply{404});
  sent_.push_back(request.id);
  in_flight_.emplace(now_ + Seconds(chosen.latency), Response{request.id, chosen.error, "a broken connection",
                                                              chosen.status, chosen.headers, chosen.body});
}

FetchEvents World::wait(Seconds limit) {
  if (time() > kEndOfTime) fail("the crawl does not end");
  FetchEvents events{std::exchange(sent_, {}), {}};
  if (!events.sent.empty()) return events;
  now_ = std::min(now_ + limit + Seconds(1e-6),
                  in_flight_.empty() ? Instant::max() : std::max(now_, in_flight_.begin()->first));
  while (!in_flight_.empty() && in_flight_.begin()->first <= now_) {
    events.finished.push_back(std::move(in_flight_.extract(in_flight_.begin()).mapped()));
    if (events.finished.back().status >= 400) events.error_heads.push_back(events.finished.back());
  }
  return events;
}

Status World::status() const {
  const CrashingStore store(read(), crashes, *this);
  return read_status(store, *store.snapshot());
}

Strings World::titles() const {
  Strings titles;
  read()->snapshot()->for_each_page([&](const PageHead& head) { titles.push_back(head.title); });
  std::ranges::sort(titles);
  return titles;
}

Strings World::corpus() const {
  Strings records;
  const auto snapshot = read()->snapshot();
  snapshot->for_each_page([&](const PageHead& head) {
    Page page = snapshot->whole_page(head);
    page.fetched_at.reset();
    records.push_back(page_json(page).compact());
  });
  return records;
}

UrlRecord World::record(const std::string& path) const {
  const auto snapshot = read()->snapshot();
  return snapshot->url(snapshot->find_url("https://wiki.test" + path));
}

int World::count(std::string_view target) const {
  return static_cast<int>(std::ranges::count(visits, target, &Visit::target));
}

double World::least_gap() const {
  double least = kNever;
  for (std::size_t i = 1; i < visits.size(); ++i)
    least = std::min(least, visits[i].time - visits[i - 1].time);
  return least;
}

}  // namespace wikicrawl::testing
