#include "ingest/page_pipeline.h"

#include "base/error.h"
#include "engines/engines.h"
#include "extract/challenge.h"
#include "extract/extractor.h"
#include "extract/version.h"
#include "ingest/page_checks.h"
#include "ingest/page_filters.h"
#include "store/record_format.h"
#include "url/series.h"

namespace wikicrawl {
namespace {

Strings validators_of(const Response& response) {
  Strings headers;
  for (const auto& [given, asked] :
       {std::pair("last-modified", "If-Modified-Since: "), std::pair("etag", "If-None-Match: ")}) {
    const std::string value(response.header(given));
    if (!value.empty() && printable(value) == value) headers.push_back(asked + value);
  }
  return headers;
}

/// Adds what the page's source says of it, such as in its headers.
void add_source_facts(const PageBody& body, std::string_view agent, ParsedPage& parsed) {
  std::string& licence = parsed.article.page.licence;
  if (const auto* html = std::get_if<Html>(&body)) {
    if (licence.empty()) licence = html->licence;
    return;
  }
  for (const auto& [name, value] : std::get<Response>(body).headers) {
    if (name == "x-robots-tag") parsed.facts.directives.add(value, agent);
    if (name == "link" && licence.empty() && value.ends_with("rel=\"license\""))
      licence = before(after(value, "<"), ">");
  }
}

PageAddress::View view_of(const Url& url, const std::optional<Wiki>& wiki) {
  const auto address = wiki ? engine_of(*wiki).address_of(*wiki, url) : std::nullopt;
  return address ? address->view : PageAddress::View::Page;
}

/// Returns the titles that the links lead to. The graph keeps those of links that are not followed.
Strings titles_of(const Strings& urls, const std::optional<Wiki>& wiki) {
  Strings titles;
  if (!wiki) return titles;
  for (const std::string& url : urls) {
    if (auto address = engine_of(*wiki).address_of(*wiki, require_url(url)))
      titles.push_back(std::move(address->title));
  }
  return titles;
}

}  // namespace

PagePipeline::PagePipeline(CrawlSettings settings, WikitextReaders::MakeReader make_reader)
    : settings_(std::move(settings)),
      language_(settings_.only_lang),
      wikitext_readers_(std::make_shared<WikitextReaders>(std::move(make_reader))) {}

PagePipeline::PagePipeline(const CrawlSettings& settings)
    : PagePipeline(settings, [variant = settings.variant](const Wiki& wiki) {
        return std::make_unique<WikitextReader>(wiki, RenderSource{.variant = variant});
      }) {}

Ingested PagePipeline::process(SourcePage source) const {
  try {
    return is_wikitext(source.body) ? process_wikitext(source) : process_html(source);
  } catch (const Error& limit) {
    return {Failed{.reason = limit.what(), .is_final = true}};
  }
}

Ingested PagePipeline::process_html(SourcePage& source) const {
  Inflated body = decoded_bytes(source.body);
  if (auto failure = check_body(source, body)) return {std::move(*failure)};
  const Url url = require_url(source.url);
  ParsedPage parsed = parse_page(std::move(body.bytes), content_type_of(source.body), url, settings_.agent,
                                 {source.wiki, source.title});
  if (auto instead = check_page({source, url, parsed, settings_})) return std::move(*instead);

  const PageFacts& facts = parsed.facts;
  Article& article = parsed.article;
  Ingested ingested{
      .wiki = source.wiki == nullptr ? facts.wiki : std::nullopt,
      .is_from_wiki = facts.has_wiki_skin && facts.namespace_id != kSpecialNamespace,
      .signature = facts.redirected_from.empty() ? signature_of(facts.html_title, article.page.text) : 0};
  const PageAddress::View view = view_of(url, facts.wiki);
  if (view == PageAddress::View::Other && article.page.url != source.url) {
    ingested.result = Redirected{article.page.url};  // Such as an old revision, given as a start URL.
    return ingested;
  }

  add_source_facts(source.body, settings_.agent, parsed);
  // The flag is for a wiki's own pages, not for those of the sites that it links to.
  if (settings_.includes_noindex && facts.directives.noindex && !source.is_outside)
    parsed.facts.directives = {};
  std::optional<Skip> skip = skip_for(facts, source, settings_.scope);
  const bool may_be_indexed_later = facts.may_be_indexed_later && skip && skip->reason == SkipReason::Noindex;
  if (may_be_indexed_later) parsed.facts.directives.nofollow = false;
  PageLinks links;
  if (!skip || skip->reason != SkipReason::Namespace) links = links_to_follow(parsed, url, settings_.scope);
  // An Enterprise or ZIM file has all the pages that it is to have, and --category wants only members.
  if (source.provenance == Provenance::Enterprise || source.provenance == Provenance::Zim ||
      !settings_.categories.empty())
    article.linked_titles = titles_of(std::exchange(links, {}).internal, facts.wiki);
  if (view == PageAddress::View::NextMembers) {
    article.page.url.clear();  // It is no alias of the list's first page.
    skip = {SkipReason::LinksOnly, "it continues a list, and was read for its links"};
  }
  // Nobody requested that URL, so its spelling is no alias either.
  if (source.provenance == Provenance::Enterprise) source.url = article.page.url;

  const std::uint64_t series_digest =
      facts.is_wiki_page ? 0 : digest_in_series(source.url, article.page.text, links.internal);
  Fetched fetched = filter_and_pack(source, article, std::move(skip));
  fetched.series_digest = series_digest;
  fetched.links = std::move(links);
  fetched.may_be_indexed_later = may_be_indexed_later;
  fetched.is_other_page = is_other_page(url, facts);
  ingested.result = std::move(fetched);
  return ingested;
}

// The links are not followed, because wikitext does not show which of them are red.
Ingested PagePipeline::process_wikitext(SourcePage& source) const {
  Article article = wikitext_readers_->use(*source.wiki, [&](WikitextReader& reader) {
    return reader.read({bytes_of(source.body), source.title, source.revision, source.fetched_at.value_or(0)});
  });
  return {filter_and_pack(source, article, std::nullopt)};
}

Fetched PagePipeline::filter_and_pack(SourcePage& source, Article& article, std::optional<Skip> skip) const {
  PageContent& page = article.page;
  page.source = source.provenance;
  page.fetched_at = source.fetched_at;
  if (source.revision != 0) page.revision = source.revision;
  page.ids.overlay(source.ids);
  Fetched fetched{.url = page.url,
                  .revision = page.revision.value_or(0),
                  .wanted_texts = std::move(article.wanted_texts)};

  if (!skip && !language_.matches_page(page.lang, article.entries))
    skip = {SkipReason::Language, "it is not in the language of --only-lang " + settings_.only_lang};
  if (skip) {
    fetched.content = std::move(*skip);
    return fetched;
  }

  PackedPage& packed = fetched.content.emplace<PackedPage>(pack_page(article, kExtractorVersion));
  const auto* response = std::get_if<Response>(&source.body);
  if (response != nullptr && source.provenance == Provenance::Crawl && page.url == source.url)
    packed.head.validators = validators_of(*response);
  packed.original = pack_original({std::move(source.url), std::move(source.body), std::move(source.ids)});
  return fetched;
}

}  // namespace wikicrawl
