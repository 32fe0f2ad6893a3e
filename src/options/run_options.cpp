#include "options/run_options.h"

#include "options/shared_options.h"

namespace wikicrawl {
namespace {

template <typename Options>
Option<Options> namespace_option() {
  return {{"namespace", "N",
           "A namespace whose pages enter the corpus: a number, a name, or content (default: 0)", true, false,
           Flag::Number::Whole},
          [](Options& options, const Strings& values) {
            options.namespaces.emplace();
            options.namespace_names.clear();
            for (const std::string& given : split_lists(values)) {
              if (parse_number(given)) {
                options.namespaces->push_back(option_detail::parse<int>("namespace", given));
              } else {
                options.namespace_names.push_back(given);
              }
            }
          },
          [](const Options& options) {
            Strings all = options.namespace_names;
            for (const int id : options.namespaces.value_or(std::vector<int>{}))
              all.push_back(std::to_string(id));
            return Json(all);
          }};
}

/// Returns the rows that a crawl and an import share.
template <typename Options>
OptionTable<Options> source_options() {
  return {
      option("contact", &Options::contact, "WHO",
             "Your e-mail address or URL, sent in User-Agent. Required, except for loopback hosts"),
      option("agent", &Options::agent, "NAME",
             "The product token in User-Agent and for robots.txt (default: wikicrawl)"),
      option("min-interval", &Options::min_interval, "S",
             "Minimum time between two request starts to a site (default: 0.2; less only on loopback)",
             parse_seconds),
      option("max-interval", &Options::max_interval, "S", "Ceiling of the backoff (default and at most: 60)",
             parse_seconds),
      option("timeout", &Options::timeout, "S", "Time limit for one request (default: 30)", parse_seconds),
      option("max-attempts", &Options::max_attempts, "N",
             "Attempts before a page is given up; outages and 429s do not count (default: 5)"),
      path_option("ca-file", &Options::ca_file, "FILE", "Certificates to trust in place of the system's"),
      namespace_option<Options>(),
      option("only-lang", &Options::only_lang, "L",
             "Keep only pages written in L or, on a dictionary, with an entry for L"),
      option("variant", &Options::variant, "V",
             "The language variant to convert pages to, such as zh-tw or sr-el"),
      option("whole-wiki", &Options::whole_wiki,
             "Declare that the --titles file, or the imported files, cover the whole wiki"),
      option("include-noindex", &Options::include_noindex,
             "For a wiki of your own: also take the pages that say noindex, and their links"),
      max_degraded_option<Options>(),
  };
}

std::uint32_t parse_depth(std::string_view name, const std::string& text) {
  return text == "none" ? kNoDepthLimit : option_detail::parse<std::uint32_t>(name, text);
}

template <typename Options, typename Shared>
OptionTable<Options> joined(OptionTable<Options> own, const OptionTable<Shared>& shared) {
  append(own, shared);
  return own;
}

}  // namespace

const OptionTable<CrawlOptions>& crawl_options() {
  static const auto table = joined(
      source_options<CrawlOptions>(),
      OptionTable<CrawlOptions>{
          option("concurrency", &CrawlOptions::concurrency, "N",
                 "Requests open at once to a site (default: 4; over 8 only on loopback)"),
          option("give-up-after", &CrawlOptions::give_up_after, "S",
                 "Exit 4 when the site has given no good response for this long (default: never)",
                 parse_seconds),
          option("max-pages", &CrawlOptions::max_pages, "N", "Pause after this many pages in this run"),
          option("max-time", &CrawlOptions::max_time, "S",
                 "Pause after this long in this run, such as 90, 30m or 8h", parse_seconds),
          option("max-depth", &CrawlOptions::max_depth, "N",
                 "The greatest link distance from a start URL (default: none)", parse_depth),
          option("include", &CrawlOptions::include, "RE", "Fetch only URLs that match, once decoded"),
          option("exclude", &CrawlOptions::exclude, "RE", "Fetch no URLs that match"),
          option("prefer", &CrawlOptions::prefer, "RE", "Fetch matching URLs first"),
          option("category", &CrawlOptions::categories, "NAME",
                 "Only this category's members and its subcategories', in place of following links"),
          path_option("titles", &CrawlOptions::titles, "FILE",
                      "Also queue these titles or URLs, one a line; plain or gzip"),
          option("allow-api", &CrawlOptions::allow_api,
                 "Use the wiki's API, under its API rules, even if robots.txt disallows it"),
          option("fetch", &CrawlOptions::fetch, "WHAT",
                 "html (default): a request for each page; wikitext: 50 pages a request through the API, "
                 "rendered here"),
          option("min-edit-age", &CrawlOptions::min_edit_age, "TIME",
                 "Hold back edits, new pages and changes of templates until they have stood this long, such "
                 "as 12h (default: 0)",
                 parse_seconds),
          option("scope", &CrawlOptions::scope, "S",
                 "Links to other sites: internal (default: dropped), fringe (kept as leaves of the graph) or "
                 "follow (crawled)"),
          option("external-depth", &CrawlOptions::external_depth, "N",
                 "How many links --scope follow goes beyond the crawl's sites (default: 1)"),
          path_option("sites", &CrawlOptions::sites, "FILE",
                      "Further start URLs, one a line. They may be of new sites"),
          option("lease", &CrawlOptions::lease, "S",
                 "On PostgreSQL: how long until other workers take over a dead worker's sites (default: {})",
                 parse_seconds),
          option("user", &CrawlOptions::user, "NAME",
                 "Log in as this account, or with the bot password NAME@APP. The password is in "
                 "WIKICRAWL_PASSWORD"),
          path_option("password-file", &CrawlOptions::password_file, "FILE",
                      "The password of --user, in place of WIKICRAWL_PASSWORD"),
          path_option("header-file", &CrawlOptions::header_file, "FILE",
                      "Headers to send to the wiki, one a line, such as 'Authorization: Bearer TOKEN'"),
          path_option("cookies", &CrawlOptions::cookies, "FILE",
                      "A browser's cookies in the Netscape format, for single sign-on"),
          option("allow-plain-http", &CrawlOptions::allow_plain_http,
                 "Send the credentials unencrypted to an http:// wiki that is not on loopback"),
      });
  return table;
}

const OptionTable<CrawlOptions>& refresh_options() {
  static const auto table = joined<CrawlOptions>(
      {
          option("upgrade", &CrawlOptions::upgrade,
                 "Also replace the pages from an XML dump by fetched ones; --only-lang narrows that"),
          option("max-age", &CrawlOptions::max_age, "S",
                 "Also revalidate pages that were last checked more than S ago, such as 90d", parse_seconds),
      },
      crawl_options());
  return table;
}

const OptionTable<ImportOptions>& import_options() {
  static const auto table = joined<ImportOptions>(
      {
          option("url", &ImportOptions::url, "URL",
                 "The address of any page of the wiki, for a dump that names no site"),
          option("no-render", &ImportOptions::no_render,
                 "Stop before running the dump's templates; 'wikicrawl reextract' does that later"),
          option("dump-of", &ImportOptions::dump_of, "WIKI",
                 "Download and import the newest finished dump of a Wikimedia wiki, such as "
                 "https://en.wiktionary.org"),
          option("dump-server", &ImportOptions::dump_server, "URL", "A mirror for --dump-of (default: {})"),
          path_option("download-dir", &ImportOptions::download_dir, "DIR",
                      "Where downloads are kept (default: STORE.downloads)"),
      },
      source_options<ImportOptions>());
  return table;
}

const OptionTable<BuildOptions>& build_options() {
  static const auto table = joined(
      joined<BuildOptions>(
          {
              path_option(
                  "builds", &BuildOptions::builds, "DIR",
                  "Where the builds and the link 'latest' go (default: builds, beside the configuration)"),
              option("keep", &BuildOptions::keep, "N", "How many builds to keep (default: {})"),
              option("allow-partial", &BuildOptions::allow_partial,
                     "Publish even if the coverage is partial or unknown, or pages are unrendered or stale"),
              percent_option(
                  "max-failed-percent", &BuildOptions::max_failed_percent,
                  "Do not publish if over P% of the pages were given up or are missing (default: {})"),
              percent_option("max-shrink-percent", &BuildOptions::max_shrink_percent,
                             "Do not publish if an output or the text shrank by over P% (default: {})"),
              percent_option("max-growth-percent", &BuildOptions::max_growth_percent,
                             "Do not publish if an output or the text grew by over P% (default: {})", 1e6),
              percent_option("max-unfiltered-percent", &BuildOptions::max_unfiltered_percent,
                             "Do not publish if a list has over P% of the words that a filter used to remove "
                             "(default: {})"),
              option("accept", &BuildOptions::accept,
                     "Publish the build that a check has stopped, as it is and with no request"),
          },
          word_check_options<BuildOptions>()),
      refresh_options());
  return table;
}

}  // namespace wikicrawl
