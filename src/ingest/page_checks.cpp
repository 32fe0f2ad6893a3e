#include "ingest/page_checks.h"

#include <fmt/format.h>

#include "engines/engines.h"
#include "extract/challenge.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

std::size_t count_of(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

bool ends_in_php_error(std::string_view html) {
  const std::string_view tail = html.substr(html.size() - std::min<std::size_t>(html.size(), 8192));
  return (contains(tail, "Fatal error</b>:") || contains(tail, "Fatal error: ")) &&
         contains(after(tail, "Fatal error"), " on line ");
}

/// Returns whether the page lacks its end. A proxy may strip </html>, so that alone is not enough.
bool is_cut_short(const SourcePage& source, std::string_view html) {
  if (html.rfind("</html>") != std::string_view::npos) return false;
  if (ends_in_php_error(html)) return true;
  if (std::ranges::none_of(wiki_engines(),
                           [&](const WikiEngine* engine) { return engine->starts_own_page(html); }))
    return false;
  // Without a length or chunks, a broken connection looks like the end of the page.
  const auto* response = std::get_if<Response>(&source.body);
  const bool is_delimited = source.provenance != Provenance::Crawl || response == nullptr ||
                            response->is_compressed() || !response->header("content-length").empty() ||
                            !response->header("transfer-encoding").empty();
  const std::size_t closed = count_of(html, "</div");
  return !is_delimited || closed == 0 || closed < count_of(html, "<div");
}

using Finding = std::optional<Ingested>;

Ingested wrong_page(std::string reason) { return {Failed{.reason = std::move(reason), .is_refusal = true}}; }

Finding check_challenge(const CheckedPage& page) {
  const auto& [source, url, parsed, settings] = page;
  const PageFacts& facts = parsed.facts;
  // A wiki that is open elsewhere may close single pages.
  if (!parsed.challenge || (facts.is_forbidden && !source.is_start && !source.was_open_to_login))
    return std::nullopt;
  Ingested found = wrong_page(*parsed.challenge + " in place of the page");
  if (parsed.challenge != kLoginPage) return found;
  found.login = facts.is_wiki_page ? LoginDemand::ByWiki : LoginDemand::ByServer;
  if (facts.is_forbidden && source.was_open_to_login) found.login = LoginDemand::ByWikiAgain;
  return found;
}

Finding check_wiki_page(const CheckedPage& page) {
  const PageFacts& facts = page.parsed.facts;
  if (!page.source.expects_wiki || (facts.is_wiki_page && facts.namespace_id != kSpecialNamespace))
    return std::nullopt;
  return wrong_page(fmt::format("a browser check, login or other page in place of the article (\"{}\")",
                                first_characters(facts.html_title, 80)));
}

Finding check_access(const CheckedPage& page) {
  if (!page.parsed.facts.is_forbidden) return std::nullopt;
  return Ingested{forbidden_page(), page.parsed.facts.wiki};
}

Finding check_existence(const CheckedPage& page) {
  const PageFacts& facts = page.parsed.facts;
  if (!facts.is_missing || facts.namespace_id == kCategoryNamespace) return std::nullopt;
  // A new DokuWiki has no start page, but its index is open.
  return Ingested{Gone{"the wiki has no such page", !is_other_page(page.url, facts)},
                  facts.is_main_page ? facts.wiki : std::nullopt};
}

Finding check_wiki_redirect(const CheckedPage& page) {
  const PageFacts& facts = page.parsed.facts;
  if (facts.redirects_to.empty() || !facts.wiki || !facts.revision) return std::nullopt;
  const std::string& target = facts.redirected_from.empty() ? facts.redirects_to : facts.page_name;
  return Ingested{redirect_to(*facts.wiki, target, *facts.revision),
                  page.source.wiki == nullptr ? facts.wiki : std::nullopt};
}

/// Finds a page that is little more than a meta refresh.
Finding check_meta_redirect(const CheckedPage& page) {
  constexpr std::size_t kLongestNotice = 500;
  const PageFacts& facts = page.parsed.facts;
  if (!facts.refresh_target || facts.is_wiki_page || page.parsed.article.page.text.size() > kLongestNotice)
    return std::nullopt;
  const Url target = facts.refresh_target->normalised();
  if (target == page.url.normalised()) return std::nullopt;
  return Ingested{.result = Redirected{.target = target.str(), .is_confirmed = true},
                  .signature = hash64(target.path)};
}

Finding check_soft_404(const CheckedPage& page) {
  if (!is_soft_404(page.parsed.facts, page.parsed.article.page, page.url)) return std::nullopt;
  return Ingested{Gone{"an error page with status 200"}};
}

Finding check_variant(const CheckedPage& page) {
  const std::string& wanted = page.settings.variant;
  const std::string& served = page.parsed.facts.variant;
  // A wiki may also have pages in a language without variants.
  if (wanted.empty() || served == wanted || page.source.is_outside ||
      (served.empty() && !page.source.is_start))
    return std::nullopt;
  Ingested found =
      wrong_page(served.empty() ? "a page that has no language variants"
                                : fmt::format("the variant {} in place of {}", printable(served), wanted));
  found.advice = "Give a --variant from the wiki's own menu of them, or --variant '' for none.";
  return found;
}

}  // namespace

std::optional<Failed> check_body(const SourcePage& source, const Inflated& body) {
  if (body.status == Inflated::Status::TooLarge)
    return Failed{.reason = fmt::format("the answer unpacks to over {} MiB", kMaxBodyBytes >> 20U),
                  .is_final = true};
  if (body.status == Inflated::Status::Damaged) return Failed{"the gzip stream is cut or damaged"};
  if (body.bytes.empty()) return Failed{"the answer is empty"};
  if (is_cut_short(source, body.bytes)) return Failed{"the page ends in the middle"};
  return std::nullopt;
}

std::optional<Ingested> check_page(const CheckedPage& page) {
  for (const auto check : {check_challenge, check_wiki_page, check_access, check_existence,
                           check_wiki_redirect, check_meta_redirect, check_soft_404, check_variant}) {
    if (Finding found = check(page)) return found;
  }
  return std::nullopt;
}

Redirected redirect_to(const Wiki& wiki, std::string_view typed_title, std::int64_t revision) {
  const WikiEngine& engine = engine_of(wiki);
  const std::string title =
      engine.canonical_title(wiki, before(typed_title.substr(typed_title.starts_with(':') ? 1 : 0), "#"));
  return {engine.page_url(wiki, title), revision, true};
}

bool is_wikis_own_404(const Response& response) {
  const std::string body = response.decoded_body().bytes;
  return std::ranges::any_of(wiki_engines(),
                             [&](const WikiEngine* engine) { return engine->says_no_such_page(body); });
}

bool is_other_page(const Url& requested, const PageFacts& facts) {
  if (!facts.wiki || facts.page_name.empty()) return false;
  const auto address = engine_of(*facts.wiki).address_of(*facts.wiki, requested);
  if (!address) return false;
  return !engine_of(*facts.wiki)
              .is_same_title(*facts.wiki, address->title,
                             facts.redirected_from.empty() ? facts.page_name : facts.redirected_from);
}

std::uint64_t signature_of(std::string_view title, std::string_view text) {
  constexpr std::size_t kLongestChallenge = 2000;
  constexpr std::size_t kShortestId = 6;
  if (text.size() > kLongestChallenge) return hash64(title) ^ hash64(text);
  std::string steady(title);
  for (const std::string_view word : tokens(text, " \n")) {
    if (word.size() < kShortestId || std::ranges::count_if(word, is_digit) < 4)
      steady.append(" ").append(word);
  }
  return hash64(steady);
}

}  // namespace wikicrawl
