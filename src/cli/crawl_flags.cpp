#include "cli/crawl_flags.h"

#include "base/log.h"
#include "cli/progress.h"
#include "cli/serving.h"
#include "cli/stop_signals.h"
#include "corpus/page_changes.h"
#include "corpus/status.h"
#include "crawl/crawl_and_render.h"

namespace wikicrawl::cli {

std::vector<Option> crawl_flags() {
  std::vector<Option> options{
      {"contact", "WHO",
       "Your e-mail address or URL, sent in User-Agent. Required, except for loopback hosts"},
      {"agent", "NAME", "The product token in User-Agent and for robots.txt (default: wikicrawl)"},
      {"min-interval", "S",
       "Minimum time between two request starts to a site (default: 0.2; less only on loopback)"},
      {"max-interval", "S", "Ceiling of the backoff (default and at most: 60)"},
      {"concurrency", "N", "Requests open at once to a site (default: 4; over 8 only on loopback)"},
      {"timeout", "S", "Time limit for one request (default: 30)"},
      {"max-attempts", "N", "Attempts before a page is given up; outages and 429s do not count (default: 5)"},
      {"give-up-after", "S",
       "Exit 4 when the site has given no good response for this long (default: never)"},
      {"max-pages", "N", "Pause after this many pages in this run"},
      {"max-time", "S", "Pause after this long in this run, such as 90, 30m or 8h"},
      {"max-depth", "N", "The greatest link distance from a start URL (default: none)"},
      {"include", "RE", "Fetch only URLs that match, once decoded", true},
      {"exclude", "RE", "Fetch no URLs that match", true},
      {"prefer", "RE", "Fetch matching URLs first", true},
      {"namespace", "N",
       "A namespace whose pages enter the corpus: a number, a name, or content (default: 0)", true},
      {"only-lang", "L", "Keep only pages written in L or, on a dictionary, with an entry for L"},
      {"variant", "V", "The language variant to convert pages to, such as zh-tw or sr-el"},
      {"category", "NAME", "Only this category's members and its subcategories', in place of following links",
       true},
      {"titles", "FILE", "Also queue these titles or URLs, one a line; plain or gzip"},
      {"whole-wiki", "", "Declare that the --titles file, or the imported files, cover the whole wiki"},
      {"allow-api", "", "Use the wiki's API, under its API rules, even if robots.txt disallows it"},
      {"include-noindex", "",
       "For a wiki of your own: also take the pages that say noindex, and their links"},
      {"fetch", "WHAT",
       "html (default): a request for each page; wikitext: 50 pages a request through the API, rendered "
       "here"},
      {"min-edit-age", "TIME",
       "Hold back edits, new pages and changes of templates until they have stood this long, such as 12h "
       "(default: 0)"},
      max_degraded_option(),
      {"scope", "S",
       "Links to other sites: internal (default: dropped), fringe (kept as leaves of the graph) or follow "
       "(crawled)"},
      {"external-depth", "N", "How many links --scope follow goes beyond the crawl's sites (default: 1)"},
      {"sites", "FILE", "Further start URLs, one a line. They may be of new sites"},
      {"lease", "S",
       "On PostgreSQL: how long until other workers take over a dead worker's sites (default: 120)"},
      {"ca-file", "FILE", "Certificates to trust in place of the system's"},
      {"user", "NAME",
       "Log in as this account, or with the bot password NAME@APP. The password is in WIKICRAWL_PASSWORD"},
      {"password-file", "FILE", "The password of --user, in place of WIKICRAWL_PASSWORD"},
      {"header-file", "FILE",
       "Headers to send to the wiki, one a line, such as 'Authorization: Bearer TOKEN'"},
      {"cookies", "FILE", "A browser's cookies in the Netscape format, for single sign-on"},
      {"allow-plain-http", "", "Send the credentials unencrypted to an http:// wiki that is not on loopback"},
  };
  std::ranges::move(listen_options(), std::back_inserter(options));
  return options;
}

std::vector<Option> refresh_flags() {
  std::vector<Option> options = crawl_flags();
  options.insert(
      options.begin(),
      {"max-age", "S", "Also revalidate pages that were last checked more than S ago, such as 90d"});
  options.insert(
      options.begin(),
      {"upgrade", "", "Also replace the pages from an XML dump by fetched ones; --only-lang narrows that"});
  return options;
}

CrawlOptions read_crawl_flags(const Arguments& arguments) {
  CrawlOptions options;
  options.store = store_location(arguments);
  options.urls = arguments.texts("urls").value_or(Strings{});
  options.contact = arguments.text("contact");
  options.agent = arguments.text("agent");
  options.only_lang = arguments.text("only-lang");
  options.variant = arguments.text("variant");
  options.categories = arguments.texts("category");
  options.titles = arguments.text("titles").value_or("");
  options.whole_wiki = arguments.flag("whole-wiki");
  options.upgrade = arguments.flag("upgrade");
  options.max_age = arguments.seconds("max-age");
  if (arguments.has("allow-api")) options.allow_api = arguments.flag("allow-api");
  if (arguments.has("include-noindex")) options.include_noindex = arguments.flag("include-noindex");
  if (arguments.has("fetch"))
    options.fetch =
        arguments.choice_index("fetch", {"html", "wikitext"}) == 1 ? Fetch::Wikitext : Fetch::Html;
  options.max_degraded_percent = arguments.percent("max-degraded-percent");
  options.min_edit_age = arguments.seconds("min-edit-age");
  options.ca_file = arguments.text("ca-file");
  options.user = arguments.text("user");
  options.password_file = arguments.text("password-file");
  options.header_file = arguments.text("header-file");
  options.cookies = arguments.text("cookies");
  if (arguments.has("allow-plain-http")) options.allow_plain_http = arguments.flag("allow-plain-http");
  if (arguments.has("scope"))
    options.scope = arguments.choice<LinkScope>("scope", {"internal", "fringe", "follow"});
  options.sites = arguments.text("sites").value_or("");
  options.lease = arguments.seconds("lease").value_or(options.lease);
  options.external_depth = arguments.small_count("external-depth");
  options.min_interval = arguments.seconds("min-interval");
  options.max_interval = arguments.seconds("max-interval");
  options.concurrency = arguments.small_count("concurrency");
  options.timeout = arguments.seconds("timeout");
  options.max_attempts = arguments.small_count("max-attempts");
  options.give_up_after = arguments.seconds("give-up-after");
  options.max_pages = arguments.count("max-pages");
  options.max_time = arguments.seconds("max-time");
  options.max_depth =
      arguments.text("max-depth") == "none" ? kNoDepthLimit : arguments.small_count("max-depth");
  options.include = arguments.texts("include");
  options.exclude = arguments.texts("exclude");
  options.prefer = arguments.texts("prefer");
  if (const auto namespaces = arguments.list("namespace")) {
    options.namespaces.emplace();
    for (const std::string& given : *namespaces) {
      if (!given.empty() && !parse_number(given)) {
        options.namespace_names.push_back(given);
        continue;
      }
      options.namespaces->push_back(
          static_cast<int>(std::min<std::uint64_t>(read_count("namespace", given), INT32_MAX)));
    }
  }
  return options;
}

namespace {

int crawl_and_report(CrawlOptions& options, const Arguments& arguments) {
  const auto read_store = [&](const auto& read) {
    return read(*open_store(options.store, Access::Read)->snapshot());
  };
  std::optional<CorpusMark> mark;
  if (options.refresh && store_exists(options.store))
    mark = read_store([](const Snapshot& snapshot) { return CorpusMark(snapshot); });
  const CrawlResult result = [&] {
    ProgressDisplay display;
    options.stop = &catch_stop_signals();
    options.on_progress = [&](const CrawlProgress& progress) { display.show(describe(progress)); };
    return crawl(options);
  }();

  if (mark)
    log::info("{} in this run.",
              read_store([&](const Snapshot& snapshot) { return mark->changes_in(snapshot); }).describe());
  const std::string pages = counted(result.totals.pages, "page");
  if (result.end == CrawlResult::End::Blocked) {
    log::write(log::Level::Error, result.reason);
    return kExitBlocked;
  }
  if (result.end != CrawlResult::End::Complete) {
    const bool stopped = result.end == CrawlResult::End::Stopped;
    log::info("{} with {} stored and {} queued. Continue with 'wikicrawl --resume'.",
              stopped ? "stopped" : "paused", pages, with_commas(result.totals.queued));
    return stopped ? stop_exit_code() : kExitDone;
  }

  const auto store = open_store(options.store, Access::Read);
  const Status status = read_status(*store, *store->snapshot(), arguments.percent("max-degraded-percent"));
  log::info("done: {}, {}, {}. Coverage is {}{}{}", pages, counted(status.counters.redirects, "redirect"),
            counted(status.counters.gone, "dead link"), name_of(status.coverage),
            status.caveat.empty() ? "." : ": ", status.caveat);
  if (status.pages == 1 && status.crawl.wikis.empty() &&
      status.counters.last_id == status.counters.redirects + 1) {
    log::warn(
        "the start page is not a page of a known wiki engine, and links to no other page. 'wikicrawl export "
        "pages' shows "
        "whether it is the one you meant, or a challenge or login page. For a login, see --user and "
        "--cookies.");
  }
  if (status.counters.held > 0)
    log::info("--min-edit-age holds back the changes of {}.", counted(status.counters.held, "page"));
  for (const std::string& note : status.notes) log::warn("{}", note);
  if (result.totals.failed == 0) {
    if (!status.is_partial()) warn_if_incomplete(status);
    return kExitDone;
  }
  log::warn(
      "{} given up or missing, so the corpus is incomplete. 'wikicrawl failures' says why, and 'wikicrawl "
      "retry' queues them again.",
      counted(result.totals.failed, "page"));
  return kExitGivenUp;
}

}  // namespace

int run_attended(CrawlOptions options, const Arguments& arguments) {
  return run_with_server(arguments, [&] { return crawl_and_report(options, arguments); });
}

}  // namespace wikicrawl::cli
