#include "importing/conversion.h"

#include "base/error.h"
#include "engines/wikis.h"
#include "extract/wikitext/reader.h"
#include "ingest/admission.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

void convert_wikitext(ImportedPage& page, const CrawlRecord& crawl, ConvertedPage& converted) {
  if (page.wiki && crawl.wikis.empty()) {
    CrawlRecord taught = crawl;
    learn_wiki(taught.wikis, *page.wiki);
    converted.wiki = page.wiki;
    convert_wikitext(page, taught, converted);
    return;
  }
  const auto match = page.title.empty() ? find_wiki(crawl.wikis, require_url(page.url)) : std::nullopt;
  if (crawl.wikis.empty() || (page.title.empty() && !match)) fail("wikitext of an unknown wiki");
  const Wiki& wiki = match ? *match->wiki : crawl.wikis[0];
  if (match) page.title = match->address.title;
  converted.url = mediawiki::url_of(wiki.layout, page.title);
  if (!has(crawl.settings.scope.namespaces, mediawiki::namespace_of(wiki, page.title))) {
    converted.passed_over = "in other namespaces";
  } else if (!page.redirect.empty()) {
    const std::string_view target =
        std::string_view(page.redirect).substr(page.redirect.starts_with(':') ? 1 : 0);
    converted.outcome.kind = Outcome::Kind::Redirect;
    converted.outcome.target =
        mediawiki::url_of(wiki.layout, mediawiki::canonical_title(wiki, before(target, "#")));
  } else {
    converted.outcome = admit_wikitext(page.response.body, page.title, wiki, crawl.settings);
  }
}

void convert_html(const ImportedPage& page, const Url& url, const CrawlRecord& crawl,
                  ConvertedPage& converted) {
  Inflated body = page.response.decoded_body();
  if (body.status != Inflated::Status::Ok) fail("a body that cannot be unpacked");
  ParsedPage parsed =
      parse_page(std::move(body.bytes), page.response.header("content-type"), url, crawl.settings.agent);
  if (parsed.challenge || parsed.facts.is_missing) {
    converted.passed_over = "without a page";
    return;
  }
  converted.wiki = parsed.facts.wiki;
  // Only a whole dump gives titles, and it needs no link followed.
  converted.outcome = admit_page(parsed, url, page.response, false, crawl.settings, page.title.empty());
  if (converted.outcome.kind == Outcome::Kind::Redirect) converted.passed_over = "outside the crawl's scope";
  if (page.title.empty()) return;

  if (!converted.outcome.target.empty()) converted.url = converted.outcome.target;
  for (const std::string& alias : page.aliases) {
    if (converted.wiki && mediawiki::namespace_of(*converted.wiki, alias) == 0)
      converted.alias_urls.push_back(
          mediawiki::url_of(converted.wiki->layout, mediawiki::normalise_title(alias)));
  }
}

void convert_answer(const ImportedPage& page, const CrawlRecord& crawl, ConvertedPage& converted) {
  const Url url = require_url(page.url);
  const Response& response = page.response;
  converted.url = url.str();
  const auto target = response.is_redirect() ? url.resolve(response.header("location")) : std::nullopt;
  if (!has(crawl.sites, url.authority())) {
    converted.passed_over = "of other sites";
  } else if (response.error != FetchError::None) {
    converted.passed_over = kUnreadable;
  } else if (target) {
    converted.outcome.kind = Outcome::Kind::Redirect;
    converted.outcome.target = canonical_url(crawl.wikis, *target);
  } else if ((response.status == 404 || response.status == 410) && url.path != "/robots.txt") {
    converted.outcome = {0, Outcome::Kind::Gone, response.summary()};
  } else if (response.status == 200 && response.may_be_html() && url.path != "/robots.txt") {
    convert_html(page, url, crawl, converted);
  } else {
    converted.passed_over = "without a page";
  }
}

}  // namespace

ConvertedPage convert_page(ImportedPage page, Provenance source, const CrawlRecord& crawl) {
  ConvertedPage converted;
  const bool is_wikitext = page.response.header("content-type") == kWikitextType;
  try {
    if (is_wikitext) {
      convert_wikitext(page, crawl, converted);
    } else {
      convert_answer(page, crawl, converted);
    }
  } catch (const Error&) {
    converted.passed_over = kUnreadable;
  }
  Outcome& outcome = converted.outcome;
  if (page.revision != 0) outcome.revision = page.revision;
  outcome.answered_at = page.time + 1;  // It holds the edit of that second.
  if (!outcome.page) return converted;
  PageHead& head = outcome.page->head;
  head.source = is_wikitext ? Provenance::Dump : source;
  head.fetched_at = page.time;
  if (outcome.revision != 0) head.revision = outcome.revision;
  outcome.page->original = pack_original({converted.url, std::move(page.response)});
  return converted;
}

}  // namespace wikicrawl
