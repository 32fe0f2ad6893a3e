#include "crawl/settings.h"

#include <cmath>
#include <filesystem>

#include "base/error.h"
#include "base/log.h"
#include "base/version.h"
#include "crawl/variant.h"
#include "engines/engines.h"
#include "engines/wikis.h"
#include "extract/language_choice.h"
#include "extract/wikitext/page_renderer.h"
#include "frontier/scope.h"
#include "model/remembered_options.h"
#include "url/host.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

constexpr Seconds kPoliteInterval{0.2};
constexpr Seconds kLongestBackoff{60};
constexpr std::uint32_t kPoliteConcurrency = 8;
constexpr std::uint32_t kMaxConcurrency = 256;

void add_start_urls(const CrawlOptions& options, CrawlRecord& crawl) {
  const std::string& store = options.store;
  const Strings known_sites = options.sites.empty() ? crawl.sites : Strings{};
  for (const std::string& text : options.urls) {
    const Url url = require_url(text, "urls");
    if (!known_sites.empty() && !has(known_sites, url.authority())) {
      fail_usage(fmt::format("the store {} holds a crawl of {}, and {} is another site", store,
                             join(known_sites, ", "), url.authority()),
                 "Give it a store of its own with --store, or add it with --sites FILE.");
    }
    add_once(crawl.sites, url.authority());
    if (has(crawl.start_urls, url.str())) continue;
    const bool is_api = mediawiki_engine().looks_like_api(url);
    const std::string start = is_api ? url.origin() + url.path : canonical_url(crawl.wikis, url);
    // Whoever names the API wants the wiki read through it, unless --fetch says otherwise.
    crawl.settings.fetches_wikitext |= is_api && !has(crawl.start_urls, start);
    add_once(crawl.start_urls, start);
  }
  if (crawl.start_urls.empty()) {
    fail(fmt::format("the store {} holds no crawl to resume", store), "Start one with 'wikicrawl URL'.");
  }
}

void check_identity(const CrawlSettings& settings) {
  const auto in_token = [](char c) { return is_alnum(c) || c == '-' || c == '_'; };
  if (settings.agent.empty() || !std::ranges::all_of(settings.agent, in_token)) {
    fail_option("agent", fmt::format("'{}' is not a valid product token", settings.agent),
                "Use only letters, digits, - and _.");
  }
  const std::string& contact = settings.contact;
  const bool is_address = !before(contact, "@").empty() && !after(contact, "@").empty();
  if (printable(contact) != contact || !(contact.empty() || is_address || Url::parse(contact))) {
    fail_option("contact", fmt::format("'{}' is neither an e-mail address nor a URL", contact),
                "Give one at which the site can reach you.");
  }
}

void check_ranges(const CrawlSettings& settings) {
  // Written so that a NaN fails too.
  if (!(settings.max_interval > Seconds(0) && settings.max_interval <= kLongestBackoff)) {
    fail_option("max-interval", fmt::format("{} is out of range", settings.max_interval.count()),
                "Give more than 0 and at most 60.");
  }
  if (!(settings.min_interval >= Seconds(0) && settings.min_interval <= settings.max_interval)) {
    fail_option("min-interval", fmt::format("{} is out of range", settings.min_interval.count()),
                fmt::format("Give from 0 up to --max-interval, which is {}.", settings.max_interval.count()));
  }
  if (settings.concurrency < 1 || settings.concurrency > kMaxConcurrency) {
    fail_option("concurrency", fmt::format("{} is out of range", settings.concurrency),
                fmt::format("Give from 1 to {}.", kMaxConcurrency));
  }
  if (!(settings.timeout > Seconds(0)))
    fail_option("timeout", "is out of range", "Give more than 0 seconds.");
  if (!(settings.give_up_after > Seconds(0)))
    fail_option("give-up-after", "is out of range", "Give more than 0 seconds.");
  if (!settings.categories.empty() && settings.scope.max_depth != kNoDepthLimit) {
    fail_option("max-depth", "counts links, and --category follows none",
                "Leave one out, or give --max-depth none.");
  }
  if (settings.fetches_wikitext &&
      (settings.scope.max_depth != kNoDepthLimit || settings.scope.links != LinkScope::Internal))
    fail_option("fetch", "wikitext follows no links, so it takes neither --max-depth nor --scope",
                "Leave one out, or give --fetch html.");
  if (settings.fetches_wikitext) require_convertible(settings.variant, "");
  if (constexpr std::uint32_t kDeepest = 1000;
      settings.scope.external_depth < 1 || settings.scope.external_depth > kDeepest)
    fail_option("external-depth", fmt::format("{} is out of range", settings.scope.external_depth),
                fmt::format("Give from 1 to {}.", kDeepest));
  if (settings.max_attempts < 1) fail_option("max-attempts", "is out of range", "Give 1 or more.");
  if (std::ranges::any_of(settings.scope.namespaces, [](int id) { return id < 0; })) {
    fail_option("namespace", "is out of range, as special pages are never crawled", "Give 0 or more.");
  }
  if (!settings.ca_file.empty() && !std::filesystem::is_regular_file(settings.ca_file)) {
    fail_option("ca-file", fmt::format("{} does not exist", settings.ca_file),
                "Give a PEM file, or '' for the system's certificates.");
  }
  static_cast<void>(Scope(settings.scope));
  LanguageChoice(settings.only_lang).require_plausible("only-lang");
}

void check_politeness(const CrawlSettings& settings, const std::string& host) {
  if (settings.min_interval < kPoliteInterval) {
    fail_option("min-interval",
                fmt::format("{} is too fast for {}: under 0.2 is only for loopback hosts",
                            settings.min_interval.count(), host),
                "Give 0.2 or more.");
  }
  if (settings.concurrency > kPoliteConcurrency) {
    fail_option(
        "concurrency",
        fmt::format("{} is too many for {}: over 8 is only for loopback hosts", settings.concurrency, host),
        "Give 8 or fewer.");
  }
  require_contact(settings, host);
}

}  // namespace

void require_contact(const CrawlSettings& settings, const std::string& host) {
  if (!settings.contact.empty()) return;
  fail_option("contact", fmt::format("is required, so that the people who run {} can reach you", host),
              "Add --contact with your e-mail address or a URL.");
}

void check_settings(const CrawlSettings& settings) {
  check_identity(settings);
  check_ranges(settings);
}

void warn_of_example_contact(const std::string& contact) {
  const auto url = Url::parse(contact);
  const std::string host = "." + (url ? url->host : ascii_lower(after(contact, "@")));
  if (!host.ends_with(".example") &&
      std::ranges::none_of(std::array{".example.org", ".example.com", ".example.net"},
                           [&](const char* domain) { return host.ends_with(domain); }))
    return;
  log::warn(
      "--contact {} is an example, at which no site can reach you. Wikimedia also counts its limits by the "
      "contact, so you share them with all who copied it. Give your own.",
      contact);
}

CrawlSettings with_options(CrawlSettings settings, const CrawlOptions& options) {
  take_corpus_options(settings, options);
  take_request_options(settings, options);
  take_option(settings.concurrency, options.concurrency);
  take_option(settings.categories, options.categories);
  take_option(settings.allow_api, options.allow_api);
  if (options.fetch) settings.fetches_wikitext = options.fetch == Fetch::Wikitext;
  if (constexpr double kYear = 365 * 86400.0; options.min_edit_age > kYear)
    fail_option("min-edit-age", "is out of range", "Give at most 365d, or 0 to hold nothing back.");
  take_option(settings.min_edit_age, options.min_edit_age);
  take_option(settings.give_up_after, options.give_up_after);
  take_option(settings.scope.max_depth, options.max_depth);
  take_option(settings.scope.include, options.include);
  take_option(settings.scope.exclude, options.exclude);
  take_option(settings.scope.prefer, options.prefer);
  take_option(settings.scope.links, options.scope);
  take_option(settings.scope.external_depth, options.external_depth);
  for (Strings* patterns :
       {&settings.scope.include, &settings.scope.exclude, &settings.scope.prefer, &settings.categories}) {
    std::erase(*patterns, "");
  }
  take_option(settings.login.user, options.user);
  if (options.user == "") settings.login.password_file.clear();
  take_path(settings.login.password_file, options.password_file);
  take_path(settings.login.header_file, options.header_file);
  take_path(settings.login.cookie_file, options.cookies);
  take_option(settings.login.allows_plain_http, options.allow_plain_http);
  return settings;
}

CrawlRecord plan_crawl(CrawlRecord remembered, const CrawlOptions& options) {
  CrawlRecord crawl = std::move(remembered);
  choose_variant(crawl, options);
  add_start_urls(options, crawl);
  if (std::isnan(options.lease) || options.lease < 1 || options.lease > 86400)
    fail_option("lease", fmt::format("{} is out of range", options.lease), "Give from 1 second to 1 day.");

  crawl.settings = with_options(std::move(crawl.settings), options);
  check_settings(crawl.settings);
  for (const std::string& site : crawl.sites) {
    const std::string host = require_url("http://" + site).host;
    if (!is_loopback(host)) check_politeness(crawl.settings, host);
  }
  crawl.blocked.clear();
  return crawl;
}

CrawlSettings polite_settings(CrawlSettings settings) {
  settings.min_interval = std::max(settings.min_interval, kPoliteInterval);
  settings.max_interval = std::max(settings.max_interval, settings.min_interval);
  settings.concurrency = std::min(settings.concurrency, kPoliteConcurrency);
  return settings;
}

bool must_be_public(const Url& url, const CrawlRecord& crawl) {
  const std::string site = url.authority();
  if (has(crawl.private_sites, site)) return false;
  if (has(crawl.public_sites, site)) return true;
  const auto names_it = [&](const std::string& start) { return require_url(start).authority() == site; };
  if (has(crawl.sites, site) && std::ranges::any_of(crawl.start_urls, names_it)) return false;
  return !crawl.public_sites.empty() || crawl.private_sites.empty();
}

std::string user_agent(const CrawlSettings& settings) {
  std::string agent = fmt::format("{}/{}", settings.agent, version());
  if (!settings.contact.empty()) {
    agent += " (" + replace_all(percent_encode(settings.contact, "()\\"), "%20", " ") + ")";
  }
  if (settings.agent != CrawlSettings{}.agent) agent += fmt::format(" wikicrawl/{}", version());
  return agent;
}

}  // namespace wikicrawl
