#include "importing/conversion.h"

#include "engines/mediawiki/titles.h"
#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "ingest/page_checks.h"
#include "ingest/raw_page_key.h"
#include "store/record_format.h"
#include "wikitext/site_config.h"

namespace wikicrawl {
namespace {

void take_result(Ingested ingested, ConvertedPage& converted) {
  if (ingested.wiki) converted.wiki = std::move(ingested.wiki);
  if (auto* fetched = std::get_if<Fetched>(&ingested.result)) {
    converted.result = std::move(*fetched);
  } else if (const auto* gone = std::get_if<Gone>(&ingested.result)) {
    converted.result = *gone;
  } else if (const auto* unusable = std::get_if<Unusable>(&ingested.result)) {
    converted.passed_over =
        unusable->cause == Unusable::Cause::WrongPage ? PassedOver::NoPage : PassedOver::Unreadable;
  } else if (const auto& redirect = std::get<Redirected>(ingested.result); redirect.is_confirmed) {
    converted.result = redirect;
  } else {
    converted.passed_over = PassedOver::OutOfScope;  // An old revision or another view.
  }
}

/// A dump's page has a title, and belongs to the dump's wiki. In a WARC it has a URL, which gives both.
const Wiki* find_wiki_and_title(const PageConverter& converter, ImportedPage& page,
                                ConvertedPage& converted) {
  if (!page.title.empty()) return &converter.dump_wiki.value();
  const Url url = require_url(page.url);
  if (!has(converter.crawl.sites, url.authority())) {
    converted.passed_over = PassedOver::OtherSite;
    return nullptr;
  }
  const auto match = find_wiki(converter.crawl.wikis, url);
  if (!match) converted.wiki = page.wiki;
  const Wiki* wiki = match ? match->wiki : (converted.wiki ? &*converted.wiki : nullptr);
  if (const auto address = wiki != nullptr ? mediawiki::address_of(wiki->layout, url) : std::nullopt) {
    page.title = address->title;
    return wiki;
  }
  converted.passed_over = PassedOver::Unreadable;
  return nullptr;
}

void convert_wikitext(const PageConverter& converter, ImportedPage& page, ConvertedPage& converted) {
  const Wiki* found = find_wiki_and_title(converter, page, converted);
  if (found == nullptr) return;
  const Wiki& wiki = *found;
  converted.url = mediawiki::url_of(wiki.layout, page.title);
  // A header that was written by hand may not name the modules' namespace.
  const int namespace_id = page.is_raw && page.title.starts_with("Module:")
                               ? wikitext::kModuleNamespace
                               : mediawiki::namespace_of(wiki, page.title);
  if (page.is_raw || !wants_namespace(converter.crawl.settings.scope, &wiki, namespace_id)) {
    converted.passed_over = PassedOver::OtherNamespace;
  } else if (!page.redirect.empty()) {
    const std::string_view target =
        std::string_view(page.redirect).substr(page.redirect.starts_with(':') ? 1 : 0);
    const std::string title = mediawiki::canonical_title(wiki, before(target, "#"));
    converted.result = Redirected{mediawiki::url_of(wiki.layout, title), page.revision, true};
  } else {
    take_result(converter.pipeline.process({.url = converted.url,
                                            .response = page.response,
                                            .source = Provenance::Dump,
                                            .fetched_at = page.time,
                                            .revision = page.revision,
                                            .wiki = &wiki,
                                            .title = page.title}),
                converted);
  }
  const auto* fetched = std::get_if<Fetched>(&converted.result);
  if (namespace_id == 0 && !converted.passed_over && (fetched == nullptr || fetched->page() != nullptr))
    return;
  converted.raw = {
      raw_page_key(wiki, namespace_id, namespace_id == 0 ? page.title : after(page.title, ":")),
      pack_raw_page({page.title, std::move(page.response.body), page.redirect, page.revision, page.time}),
      page.revision, namespace_id};
}

void convert_html(const PageConverter& converter, ImportedPage& page, ConvertedPage& converted) {
  take_result(converter.pipeline.process(
                  {.url = converted.url,
                   .response = std::move(page.response),
                   .source = converter.source,
                   .fetched_at = page.time,
                   .revision = page.revision,
                   .named_namespaces = named_namespaces(converter.crawl, require_url(converted.url))}),
              converted);
  const auto* fetched = std::get_if<Fetched>(&converted.result);
  if (converter.source != Provenance::Enterprise || fetched == nullptr) return;
  if (!fetched->url.empty()) converted.url = fetched->url;
  for (const std::string& alias : page.aliases) {
    if (converted.wiki && mediawiki::namespace_of(*converted.wiki, alias) == 0)
      converted.alias_urls.push_back(
          mediawiki::url_of(converted.wiki->layout, mediawiki::normalise_title(alias)));
  }
}

void convert_response(const PageConverter& converter, ImportedPage& page, ConvertedPage& converted) {
  const Url url = require_url(page.url);
  const Response& response = page.response;
  converted.url = url.str();
  const auto target = response.is_redirect() ? url.resolve(response.header("location")) : std::nullopt;
  if (!has(converter.crawl.sites, url.authority())) {
    converted.passed_over = PassedOver::OtherSite;
  } else if (response.error != FetchError::None) {
    converted.passed_over = PassedOver::Unreadable;
  } else if (target) {
    converted.result = Redirected{canonical_url(converter.crawl.wikis, *target)};
  } else if ((response.status == 404 || response.status == 410) && url.path != "/robots.txt") {
    converted.result = Gone{response.summary(), is_wikis_own_404(response)};
  } else if (response.status == 200 && response.may_be_html() && url.path != "/robots.txt") {
    convert_html(converter, page, converted);
  } else {
    converted.passed_over = PassedOver::NoPage;
  }
}

}  // namespace

const char* describe(PassedOver why) {
  constexpr std::array kTexts{"cut or unreadable",
                              "without a page",
                              "of other sites",
                              "in other namespaces",
                              "in other languages",
                              "outside the crawl's scope",
                              "no newer than the stored ones"};
  return kTexts.at(static_cast<std::size_t>(why));
}

ConvertedPage PageConverter::convert(ImportedPage page) const {
  // Add one second, so that a refresh does not take this edit for a newer one.
  ConvertedPage converted{.time = page.time + 1};
  if (!page.url.empty() && !Url::parse(page.url)) {
    converted.passed_over = PassedOver::Unreadable;
  } else if (is_wikitext(page.response)) {
    convert_wikitext(*this, page, converted);
  } else {
    convert_response(*this, page, converted);
  }
  return converted;
}

}  // namespace wikicrawl
