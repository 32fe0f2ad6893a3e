#include "ingest/admission.h"

#include <fmt/core.h>

#include "engines/engines.h"
#include "extract/language_choice.h"
#include "extract/version.h"
#include "extract/wikitext/reader.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

void pass_over(Outcome& outcome, SkipReason skip, std::string reason) {
  outcome.skip = skip;
  outcome.reason = std::move(reason);
}

void pack_unless_skipped(const Article& article, const CrawlSettings& settings, Outcome& outcome) {
  if (outcome.skip == SkipReason::None &&
      !LanguageChoice(settings.only_lang).matches_page(article.page.lang, article.entries)) {
    pass_over(outcome, SkipReason::Language,
              "it is not in the language of --only-lang " + settings.only_lang);
  }
  if (outcome.skip == SkipReason::None) outcome.page = pack_page(article, kExtractorVersion);
}

/// For the graph alone.
void keep_links_as_titles(Outcome& outcome, const PageFacts& facts, Article& article) {
  outcome.outside_links.clear();
  for (const std::string& link : std::exchange(outcome.links, {})) {
    const auto address =
        facts.wiki ? engine_of(*facts.wiki).address_of(*facts.wiki, require_url(link)) : std::nullopt;
    if (address) article.linked_titles.push_back(address->title);
  }
}

}  // namespace

Outcome admit_page(ParsedPage& parsed, const Url& asked, const Response& response, bool is_start,
                   const CrawlSettings& settings, bool follows_links) {
  follows_links &= settings.categories.empty();
  PageFacts& facts = parsed.facts;
  PageContent& page = parsed.article.page;
  Outcome outcome;
  outcome.kind = Outcome::Kind::Page;
  outcome.target = page.url;
  outcome.revision = page.revision.value_or(0);
  const auto address = facts.wiki ? engine_of(*facts.wiki).address_of(*facts.wiki, asked) : std::nullopt;
  const auto view = address ? address->view : PageAddress::View::Page;
  if (view == PageAddress::View::Other && page.url != asked.str()) {
    outcome.kind = Outcome::Kind::Redirect;  // Such as an old revision that was given as a start URL.
    return outcome;
  }

  for (const auto& [name, value] : response.headers) {
    if (name == "x-robots-tag") facts.directives.add(value, settings.agent);
    if (name == "link" && page.licence.empty() && value.ends_with("rel=\"license\""))
      page.licence = before(after(value, "<"), ">");
  }
  if (facts.is_wiki_page && !has(settings.scope.namespaces, facts.namespace_id)) {
    const bool for_links = is_start || facts.namespace_id == kCategoryNamespace;
    pass_over(outcome, for_links ? SkipReason::LinksOnly : SkipReason::Namespace,
              fmt::format("it is in namespace {}{}", facts.namespace_id,
                          for_links ? ", and was read for its links" : ""));
  } else if (facts.directives.noindex) {
    pass_over(outcome, SkipReason::Noindex, "the page says noindex");
  }
  if (outcome.skip != SkipReason::Namespace && !facts.directives.nofollow) {
    outcome.links_are_wiki_pages = facts.wiki && facts.has_wiki_skin;
    const std::string origin = asked.origin() + "/";
    for (Link& link : parsed.links) {
      if (link.internal) {
        outcome.links.push_back(std::move(link.url));
      } else if (settings.scope.links != LinkScope::Internal && !link.url.starts_with(origin)) {
        outcome.outside_links.push_back(std::move(link.url));
      }
    }
  }
  if (view == PageAddress::View::NextMembers) {
    outcome.target.clear();
    pass_over(outcome, SkipReason::LinksOnly, "it continues a list, and was read for its links");
  }
  if (!follows_links) keep_links_as_titles(outcome, facts, parsed.article);
  pack_unless_skipped(parsed.article, settings, outcome);
  return outcome;
}

Outcome admit_wikitext(std::string_view wikitext, const std::string& title, const Wiki& wiki,
                       const CrawlSettings& settings) {
  Outcome outcome;
  outcome.kind = Outcome::Kind::Page;
  pack_unless_skipped(read_wikitext(wikitext, title, wiki), settings, outcome);
  return outcome;
}

}  // namespace wikicrawl
