#include "importing/conversion.h"

#include "engines/mediawiki/titles.h"
#include "engines/namespaces.h"
#include "engines/wikis.h"
#include "ingest/page_checks.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

void take_result(Ingested ingested, ConvertedPage& converted) {
  if (ingested.wiki) converted.wiki = std::move(ingested.wiki);
  const auto* redirect = std::get_if<Redirected>(&ingested.result);
  if (const auto* failure = std::get_if<Failed>(&ingested.result)) {
    converted.passed_over = failure->is_refusal ? PassedOver::NoPage : PassedOver::Unreadable;
  } else if (redirect != nullptr && !redirect->is_confirmed) {
    converted.passed_over = PassedOver::OutOfScope;  // An old revision or another view.
  } else {
    converted.result = std::move(ingested.result);
  }
}

/// Returns the page's wiki, and sets its title if it has only a URL, as in a WARC. Returns null if it is
/// passed over.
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
  // The header may lack a namespace, or have another name for it.
  if (page.namespace_id != 0 && contains(page.title, ":") &&
      mediawiki::namespace_of(*found, page.title) != page.namespace_id) {
    mediawiki::learn_namespace(converted.wiki.emplace(Wiki(*found)),
                               {std::string(before(page.title, ":")), page.namespace_id});
    found = &*converted.wiki;
  }
  const Wiki& wiki = *found;
  converted.url = mediawiki::url_of(wiki.layout, page.title);
  const int namespace_id =
      page.namespace_id != 0 ? page.namespace_id : mediawiki::namespace_of(wiki, page.title);
  if (page.is_raw || !wants_namespace(converter.crawl.settings.scope, &wiki, namespace_id)) {
    converted.passed_over = PassedOver::OtherNamespace;
  } else if (page.is_unreadable) {
    converted.passed_over = PassedOver::Unreadable;
  } else if (!page.redirect.empty()) {
    converted.result = redirect_to(wiki, page.redirect, page.revision);
  } else {
    take_result(converter.pipeline.process({.url = converted.url,
                                            .body = page.body,
                                            .provenance = Provenance::Dump,
                                            .fetched_at = page.time,
                                            .revision = page.revision,
                                            .wiki = &wiki,
                                            .title = page.title,
                                            .ids = page.ids}),
                converted);
  }
  const auto* fetched = std::get_if<Fetched>(&converted.result);
  if (page.is_unreadable) return;
  if (namespace_id == 0 && !converted.passed_over && (fetched == nullptr || fetched->page() != nullptr))
    return;
  converted.raw =
      pack_raw_page(wiki, namespace_id,
                    {page.title, std::move(bytes_of(page.body)), page.redirect, page.revision, page.time});
}

/// Converts a page of a ZIM file, whose HTML names neither its wiki nor its title.
void convert_zim_page(const PageConverter& converter, ImportedPage& page, ConvertedPage& converted) {
  const Wiki* wiki = find_wiki_and_title(converter, page, converted);
  if (wiki == nullptr) return;
  converted.url = mediawiki::url_of(wiki->layout, page.title);
  if (page.is_abridged) converted.current_until = kBeforeAllEdits;
  if (!wants_namespace(converter.crawl.settings.scope, wiki, mediawiki::namespace_of(*wiki, page.title))) {
    converted.passed_over = PassedOver::OtherNamespace;
  } else if (page.is_unreadable) {
    converted.passed_over = PassedOver::Unreadable;
  } else if (!page.redirect.empty()) {
    converted.result = redirect_to(*wiki, page.redirect, 0);
  } else {
    take_result(converter.pipeline.process({.url = converted.url,
                                            .body = std::move(page.body),
                                            .provenance = Provenance::Zim,
                                            .fetched_at = page.time,
                                            .revision = page.revision,
                                            .wiki = wiki,
                                            .title = page.title,
                                            .ids = page.ids}),
                converted);
  }
}

void convert_html(const PageConverter& converter, ImportedPage& page, ConvertedPage& converted) {
  take_result(converter.pipeline.process(
                  {.url = converted.url,
                   .body = std::move(page.body),
                   .provenance = converter.source,
                   .fetched_at = page.time,
                   .revision = page.revision,
                   .named_namespaces = named_namespaces(converter.crawl, require_url(converted.url)),
                   .ids = page.ids}),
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

void convert_by_url(const PageConverter& converter, ImportedPage& page, ConvertedPage& converted) {
  const Url url = require_url(page.url);
  const auto* response = std::get_if<Response>(&page.body);
  converted.url = url.str();
  if (!has(converter.crawl.sites, url.authority())) {
    converted.passed_over = PassedOver::OtherSite;
  } else if (page.is_unreadable) {
    converted.passed_over = PassedOver::Unreadable;
  } else if (response == nullptr ||
             (response->status == 200 && response->may_be_html() && url.path != "/robots.txt")) {
    convert_html(converter, page, converted);
  } else if (const auto target = url.resolve(response->header("location"));
             target && response->is_redirect()) {
    converted.result =
        Redirected{canonical_url(converter.crawl.wikis, *target), page.revision, page.is_wikis_redirect};
  } else if ((response->status == 404 || response->status == 410) && url.path != "/robots.txt") {
    converted.result = Gone{response->summary(), is_wikis_own_404(*response)};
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
                              "outside the crawl's scope or marked noindex (see --include-noindex)",
                              "no newer than the stored ones"};
  return kTexts.at(static_cast<std::size_t>(why));
}

ConvertedPage PageConverter::convert(ImportedPage page) const {
  // Add one second, so that a refresh does not take this edit for a newer one.
  ConvertedPage converted{.current_until = page.time + 1,
                          .revisions_without_text = page.revisions_without_text};
  if (!page.url.empty() && !Url::parse(page.url)) {
    converted.passed_over = PassedOver::Unreadable;
  } else if (is_wikitext(page.body)) {
    convert_wikitext(*this, page, converted);
  } else if (source == Provenance::Zim || page.wiki) {
    convert_zim_page(*this, page, converted);
  } else {
    convert_by_url(*this, page, converted);
  }
  return converted;
}

}  // namespace wikicrawl
