#include "crawl/run.h"

#include "base/error.h"
#include "base/log.h"
#include "crawl/settings.h"
#include "store/privacy.h"
#include "text/list_file.h"

namespace wikicrawl {
namespace {

void add_sites_file(CrawlOptions& options) {
  if (options.sites.empty()) return;
  const Strings lines = read_list_file(options.sites);
  if (lines.empty())
    fail_option("sites", fmt::format("{} lists no URL", options.sites), "Put one start URL on each line.");
  for (const std::string& line : lines) {
    if (line.starts_with('#')) continue;
    if (!Url::parse(line) || contains(line, " "))
      fail_option("sites", fmt::format("{} has the line '{}', which is no URL", options.sites, line),
                  "Write it like https://example.org/wiki/Main_Page, with nothing else on the line.");
    options.urls.push_back(line);
  }
}

}  // namespace

CrawlRun::CrawlRun(CrawlOptions options, std::function<bool()> should_stop)
    : options_(std::move(options)),
      should_stop_(std::move(should_stop)),
      deadline_(clock_.now() + Seconds(options_.max_time.value_or(kNever))) {
  add_sites_file(options_);
  // Wrong options must not leave a new, empty store behind.
  if (!options_.urls.empty() && !store_exists(options_.store)) {
    read_credentials_of(plan_crawl({}, options_));
    if (!options_.titles.empty() && options_.titles != "-")
      static_cast<void>(TitleList(options_.titles, options_.whole_wiki));
  }
  store_ = open_store(options_.store, options_.urls.empty() ? Access::Write : Access::Create,
                      Sharing::WithWorkers);
  const CrawlRecord crawl = plan_crawl(store_->snapshot()->crawl(), options_);
  read_credentials_of(crawl);
  if (crawl.settings.login.has_credentials() && !store_->snapshot()->is_private())
    make_files_private(*store_, options_.store);
  warn_of_passwords_in(options_.urls);
  const Strings& sites = crawl.sites;
  warn_of_example_contact(crawl.settings.contact);
  log::info("{} {} into {}", options_.refresh ? "refreshing" : "crawling",
            sites.size() > 3 ? counted(sites.size(), "site") : join(sites, ", "), options_.store);
  if (credentials_->start && sites.size() > 1)
    log::info("the credentials go only to {}", credentials_->start->origin());
}

void CrawlRun::read_credentials_of(const CrawlRecord& crawl) {
  if (!credentials_)
    credentials_ = read_credentials(crawl, options_.password_file.has_value(), clock_.unix_time());
}

CrawlResult CrawlRun::crawl(Coordinator& coordinator) {
  if (options_.max_time) options_.max_time = (deadline_ - clock_.now()).count();
  CrawlRecord crawl = plan_crawl(store_->snapshot()->crawl(), options_);
  const auto fetcher =
      make_curl_fetcher({user_agent(crawl.settings), crawl.settings.timeout, crawl.settings.ca_file});
  const auto parsers = make_parser_pool([&] { fetcher->wake(); });
  CrawlLoop loop({clock_, *fetcher, *parsers, *store_, coordinator, CrawlDependencies::kTick,
                  credentials_.value(), should_stop_},
                 std::move(crawl), options_, totals_);
  options_.titles.clear();  // They are in the store now.
  return loop.run();
}

}  // namespace wikicrawl
