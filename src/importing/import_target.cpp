#include "importing/import_target.h"

#include "base/error.h"
#include "base/log.h"
#include "engines/mediawiki/wiktionary.h"
#include "engines/wikis.h"
#include "extract/wikitext/page_renderer.h"
#include "ingest/variant.h"
#include "model/remembered_options.h"

namespace wikicrawl {
namespace {

/// Returns the URL of some page of the file's site.
Url find_site(const CrawlRecord& crawl, const BatchReader& file, const ImportedPage& first,
              const ImportJob& options) {
  if (file.format().names_no_site)
    log::warn("the pages in {} name no site, so they cannot be refreshed. Give the folder's URL with --url.",
              file.name());
  for (const std::string& url : {first.url, file.format().main_page_url, options.url}) {
    if (!url.empty()) return require_url(url);
  }
  if (crawl.wikis.size() > 1 || (crawl.sites.size() > 1 && crawl.start_urls.size() > 1)) {
    fail_usage(fmt::format("{} names no site, and the store {} holds several", file.name(), options.store),
               "Give the URL of one of its pages with --url.");
  }
  if (!crawl.start_urls.empty()) return require_url(crawl.start_urls[0]);
  log::warn("{} names no site, so its pages cannot be refreshed. Give the URL of one with --url.",
            file.name());
  return require_url("https://unknown.invalid/wiki/Main_Page");
}

const Wiki* find_same_wiki(const Wikis& wikis, const Wiki& header, const Url& url) {
  if (const auto match = find_wiki(wikis, url)) return match->wiki;
  // The wiki may have changed its layout since the dump, but one host can also have several wikis.
  const auto agrees = [](const std::string& known, const std::string& given) {
    return known.empty() || given.empty() || known == given;
  };
  const auto found = std::ranges::find_if(wikis, [&](const Wiki& wiki) {
    return wiki.layout.base.authority() == url.authority() && agrees(wiki.language, header.language) &&
           agrees(wiki.site_name, header.site_name);
  });
  return found == wikis.end() ? nullptr : &*found;
}

/// Merges what the dump's header says into the store's wikis, and returns the result.
Wiki add_wiki(Wikis& wikis, Wiki wiki, const Url& url) {
  if (const Wiki* known = find_same_wiki(wikis, wiki, url)) {
    wiki.layout = known->layout;
  } else if (wiki.layout.base.host.empty()) {
    wiki.layout = mediawiki::guess_layout(url).value_or(WikiLayout{url.resolve(".").value(), ""});
    wiki.is_wiktionary = wiki.is_wiktionary || is_wiktionary(url.host);
  }
  learn_wiki(wikis, wiki);
  return *std::ranges::find(wikis, wiki.layout.base, [](const Wiki& one) { return one.layout.base; });
}

void take_variant(CrawlRecord& crawl, const BatchReader& file, const ImportJob& options) {
  if (options.variant) set_variant(crawl, *options.variant, options.store);
  const std::string& variant = crawl.settings.variant;
  if (variant.empty()) return;
  if (file.format().source() != Provenance::Dump)
    fail_usage(fmt::format("only an XML dump can be converted to the variant {}, and {} is none", variant,
                           file.name()),
               "Use a new --store without --variant.");
  require_convertible(variant, file.format().wiki.value().language);
}

}  // namespace

ImportTarget choose_target(CrawlRecord& crawl, const BatchReader& file, const ImportedPage& first,
                           const ImportJob& options) {
  const Url url = find_site(crawl, file, first, options);
  if (!crawl.sites.empty() && !has(crawl.sites, url.authority())) {
    fail_usage(fmt::format("{} is of {}, and the store {} holds another wiki, {}", file.name(),
                           url.authority(), options.store, join(crawl.sites, ", ")),
               "Give it a store of its own with --store.");
  }
  add_once(crawl.sites, url.authority());
  if (crawl.start_urls.empty() && url.path != "/robots.txt") crawl.start_urls = {url.str()};
  take_variant(crawl, file, options);
  take_corpus_options(crawl.settings, options);
  if (!file.format().wiki) return {url.origin()};
  const Wiki wiki = add_wiki(crawl.wikis, *file.format().wiki, url);
  return {wiki.origin(), wiki};
}

}  // namespace wikicrawl
