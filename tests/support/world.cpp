#include "support/world.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/log.h"
#include "corpus/page_records.h"
#include "crawl/crawl_and_render.h"
#include "crawl/crawl_loop.h"
#include "crawl/settings.h"
#include "crawl/solo_coordinator.h"
#include "exporting/records.h"
#include "fleet/lease_coordinator.h"

namespace wikicrawl::testing {
namespace {

class CrashingStore final : public Store {
 public:
  CrashingStore(std::shared_ptr<Store> store, const std::function<bool()>& crashes, const Clock& clock,
                bool is_shared = false)
      : store_(std::move(store)),
        crashes_(crashes),
        clock_(clock),
        is_shared_(is_shared || store_->shared_time().has_value()) {}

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
  std::shared_ptr<Store> store_;
  const std::function<bool()>& crashes_;
  const Clock& clock_;
  bool is_shared_;
};

}  // namespace

Reply redirect_to(std::string location) { return {301, "", {{"location", std::move(location)}}}; }

Reply no_such_page() { return {404, R"(<div class="noarticletext">There is no such page.</div>)"}; }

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
  CrashingStore store(
      shared_store_ ? shared_store_ : open_store(options.store, Access::Create, Sharing::WithWorkers),
      crashes, clock_, shared_store_ != nullptr);
  return crawl_into(store, options);
}

CrawlResult World::crawl_and_render(int most_renderings) {
  CrashingStore store(open_store(options.store, Access::Create, Sharing::WithWorkers), crashes, clock_);
  CrawlOptions request = options;
  const auto crawl = [&] {
    CrawlResult result = crawl_into(store, request);
    request.refresh = false;
    return result;
  };
  std::atomic<int> left = most_renderings;
  return wikicrawl::crawl_and_render(store,
                                     {crawl, [&] { return left-- <= 0; }, [](const ReextractProgress&) {}});
}

CrawlResult World::crawl_into(Store& store, const CrawlOptions& request) {
  Process process(
      clock_, [this](const Request& sent) { return serve(sent); },
      [this](Instant moment) { clock_.sleep_until(moment); });
  SoloCoordinator solo;
  LeaseCoordinator lease(
      clock_, store,
      {fmt::format("worker {}", ++runs_), Seconds(request.lease), Seconds(150), request.refresh});
  Coordinator& coordinator = store.shared_time() ? static_cast<Coordinator&>(lease) : solo;
  RunTotals totals;
  CrawlRecord plan = plan_crawl(store.snapshot()->crawl(), request);
  return CrawlLoop({clock_, process, process, store, coordinator, Seconds(30)}, std::move(plan), request,
                   totals)
      .run();
}

void World::run_workers(int count, const std::function<void()>& work) {
  if (count == 1) return work();
  shared_store_ = open_store(options.store, Access::Create, Sharing::WithWorkers);
  clock_.run_together(count, [&](int /*worker*/) { work(); });
  shared_store_.reset();
}

bool World::survives() {
  try {
    crawl();
    return true;
  } catch (const Crash&) {
    return false;
  }
}

Process::Delivery World::serve(const Request& request) {
  request_headers = request.headers;
  visits.push_back({time(), request.url.str(), request.url.target()});
  std::optional<Reply> reply = override ? override(request.url) : std::nullopt;
  for (const std::string& key : {request.url.str(), request.url.target()}) {
    if (!reply && replies.contains(key)) reply = replies.at(key);
  }
  const Reply chosen = reply.value_or(Reply{404});
  return {clock_.now() + Seconds(chosen.latency),
          {request.id, chosen.error, "a broken connection", chosen.status, chosen.headers, chosen.body}};
}

Status World::status() const {
  const CrashingStore store(read(), crashes, clock_);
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
  const PageRecords pages(*snapshot);
  snapshot->for_each_page([&](const PageHead& head) {
    Page page = pages.record_of(head, snapshot->structured_article(head));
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
