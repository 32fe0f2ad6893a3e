#include "ingest/page_pipeline.h"

#include "base/error.h"
#include "engines/engines.h"
#include "extract/challenge.h"
#include "extract/extractor.h"
#include "extract/version.h"
#include "ingest/page_checks.h"
#include "ingest/page_filters.h"
#include "ingest/wikitext_readers.h"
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

void add_header_facts(const Response& response, std::string_view agent, ParsedPage& parsed) {
  std::string& licence = parsed.article.page.licence;
  for (const auto& [name, value] : response.headers) {
    if (name == "x-robots-tag") parsed.facts.directives.add(value, agent);
    if (name == "link" && licence.empty() && value.ends_with("rel=\"license\""))
      licence = before(after(value, "<"), ">");
  }
}

PageAddress::View view_of(const Url& url, const std::optional<Wiki>& wiki) {
  const auto address = wiki ? engine_of(*wiki).address_of(*wiki, url) : std::nullopt;
  return address ? address->view : PageAddress::View::Page;
}

/// Links that are not followed are still kept for the graph.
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

Redirected redirect_to(const Wiki& wiki, std::string_view typed_title, std::int64_t revision) {
  const WikiEngine& engine = engine_of(wiki);
  const std::string title =
      engine.canonical_title(wiki, before(typed_title.substr(typed_title.starts_with(':') ? 1 : 0), "#"));
  return {engine.page_url(wiki, title), revision, true};
}

PagePipeline::PagePipeline(CrawlSettings settings, WikitextReaders::SourceOf render_source)
    : settings_(std::move(settings)),
      language_(settings_.only_lang),
      wikitext_readers_(std::make_shared<WikitextReaders>(std::move(render_source))) {}

PagePipeline::PagePipeline(const CrawlSettings& settings)
    : PagePipeline(settings,
                   [variant = settings.variant](const Wiki&) { return RenderSource{.variant = variant}; }) {}

Ingested PagePipeline::process(Document document) const {
  try {
    return document.wiki != nullptr && is_wikitext(document.response) ? process_wikitext(document)
                                                                      : process_html(document);
  } catch (const Error& limit) {
    return {Unusable{Unusable::Cause::OverLimit, limit.what()}};
  }
}

Ingested PagePipeline::process_html(Document& document) const {
  Inflated body = document.response.decoded_body();
  if (auto unusable = check_body(document, body)) return {std::move(*unusable)};

  const Url url = require_url(document.url);
  ParsedPage parsed = parse_page(std::move(body.bytes), document.response.header("content-type"), url,
                                 settings_.agent, {document.wiki, document.title});
  const PageFacts& facts = parsed.facts;
  Article& article = parsed.article;
  if (auto unusable = check_page(document, parsed)) return {std::move(*unusable)};
  if (facts.is_forbidden) return {forbidden_page(), facts.wiki};
  // A new DokuWiki has no start page, but its index is open.
  if (facts.is_missing && facts.namespace_id != kCategoryNamespace)
    return {Gone{"the wiki has no such page", !is_other_page(url, facts)},
            facts.is_main_page ? facts.wiki : std::nullopt};
  if (!facts.redirects_to.empty() && facts.wiki && facts.revision)
    return {redirect_to(*facts.wiki, facts.redirected_from.empty() ? facts.redirects_to : facts.page_name,
                        *facts.revision),
            document.wiki == nullptr ? facts.wiki : std::nullopt};
  if (const auto target = meta_redirect(parsed, url))
    return {.result = Redirected{.target = target->str(), .is_confirmed = true},
            .signature = hash64(target->path)};
  if (is_soft_404(facts, article.page, url)) return {Gone{"an error page with status 200"}};
  if (auto unusable = check_variant(document, facts, settings_.variant)) return {std::move(*unusable)};

  Ingested ingested{
      .wiki = document.wiki == nullptr ? facts.wiki : std::nullopt,
      .is_from_wiki = facts.has_wiki_skin && facts.namespace_id != kSpecialNamespace,
      .signature = facts.redirected_from.empty() ? signature_of(facts.html_title, article.page.text) : 0};
  const PageAddress::View view = view_of(url, facts.wiki);
  if (view == PageAddress::View::Other && article.page.url != document.url) {
    ingested.result = Redirected{article.page.url};  // Such as an old revision, given as a start URL.
    return ingested;
  }

  add_header_facts(document.response, settings_.agent, parsed);
  // The flag is for a wiki's own pages, not for those of the sites that it links to.
  if (settings_.includes_noindex && facts.directives.noindex && !document.is_outside)
    parsed.facts.directives = {};
  std::optional<Skip> skip = skip_for(facts, document, settings_.scope);
  const bool may_be_indexed_later = facts.may_be_indexed_later && skip && skip->reason == SkipReason::Noindex;
  if (may_be_indexed_later) parsed.facts.directives.nofollow = false;
  PageLinks links;
  if (!skip || skip->reason != SkipReason::Namespace) links = links_to_follow(parsed, url, settings_.scope);
  // An Enterprise or ZIM file has all the pages that it is to have, and --category wants only members.
  if (document.source == Provenance::Enterprise || document.source == Provenance::Zim ||
      !settings_.categories.empty())
    article.linked_titles = titles_of(std::exchange(links, {}).internal, facts.wiki);
  if (view == PageAddress::View::NextMembers) {
    article.page.url.clear();  // It is no alias of the list's first page.
    skip = {SkipReason::LinksOnly, "it continues a list, and was read for its links"};
  }
  // Nobody requested that URL, so its spelling is no alias either.
  if (document.source == Provenance::Enterprise) document.url = article.page.url;

  const std::uint64_t series_digest =
      facts.is_wiki_page ? 0 : digest_in_series(document.url, article.page.text, links.internal);
  Fetched fetched = filter_and_pack(document, article, std::move(skip));
  fetched.series_digest = series_digest;
  fetched.links = std::move(links);
  fetched.may_be_indexed_later = may_be_indexed_later;
  fetched.is_other_page = is_other_page(url, facts);
  ingested.result = std::move(fetched);
  return ingested;
}

/// Its links are not followed, because wikitext does not show which of them are red.
Ingested PagePipeline::process_wikitext(Document& document) const {
  Article article = wikitext_readers_->read(
      *document.wiki,
      {document.response.body, document.title, document.revision, document.fetched_at.value_or(0)});
  return {filter_and_pack(document, article, std::nullopt)};
}

Fetched PagePipeline::filter_and_pack(Document& document, Article& article, std::optional<Skip> skip) const {
  PageContent& page = article.page;
  page.source = document.source;
  page.fetched_at = document.fetched_at;
  if (document.revision != 0) page.revision = document.revision;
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
  if (document.source == Provenance::Crawl && page.url == document.url)
    packed.head.validators = validators_of(document.response);
  packed.original = pack_original({std::move(document.url), std::move(document.response)});
  return fetched;
}

}  // namespace wikicrawl
