#include "ingest/page_checks.h"

#include <fmt/format.h>

#include "engines/engines.h"
#include "extract/challenge.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using Cause = Unusable::Cause;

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

/// A proxy may strip the optional end tags, so a page without </html> needs a second sign.
bool is_cut_short(const Document& document, std::string_view html) {
  if (html.rfind("</html>") != std::string_view::npos) return false;
  if (ends_in_php_error(html)) return true;
  if (std::ranges::none_of(wiki_engines(),
                           [&](const WikiEngine* engine) { return engine->starts_own_page(html); }))
    return false;
  // Without a length or chunks, a broken connection looks like the end of the page.
  const Response& response = document.response;
  const bool is_delimited = document.source != Provenance::Crawl || response.is_compressed() ||
                            !response.header("content-length").empty() ||
                            !response.header("transfer-encoding").empty();
  const std::size_t closed = count_of(html, "</div");
  return !is_delimited || closed == 0 || closed < count_of(html, "<div");
}

}  // namespace

std::optional<Unusable> check_body(const Document& document, const Inflated& body) {
  if (body.status == Inflated::Status::TooLarge)
    return Unusable{Cause::OverLimit, fmt::format("the answer unpacks to over {} MiB", kMaxBodyBytes >> 20U)};
  if (body.status == Inflated::Status::Damaged)
    return Unusable{Cause::Damaged, "the gzip stream is cut or damaged"};
  if (body.bytes.empty()) return Unusable{Cause::Damaged, "the answer is empty"};
  if (is_cut_short(document, body.bytes)) return Unusable{Cause::Damaged, "the page ends in the middle"};
  return std::nullopt;
}

std::optional<Unusable> check_page(const Document& document, const ParsedPage& parsed) {
  const PageFacts& facts = parsed.facts;
  // A wiki that is open elsewhere may close single pages.
  if (parsed.challenge && (!facts.is_forbidden || document.is_start || document.was_open_to_login)) {
    LoginDemand demand = facts.is_wiki_page ? LoginDemand::ByWiki : LoginDemand::ByServer;
    if (facts.is_forbidden && document.was_open_to_login) demand = LoginDemand::ByWikiAgain;
    return Unusable{.cause = Cause::WrongPage,
                    .reason = *parsed.challenge + " in place of the page",
                    .login = parsed.challenge == kLoginPage ? demand : LoginDemand::None};
  }
  if (document.expects_wiki && (!facts.is_wiki_page || facts.namespace_id == kSpecialNamespace)) {
    return Unusable{Cause::WrongPage,
                    fmt::format("a browser check, login or other page in place of the article (\"{}\")",
                                first_characters(facts.html_title, 80))};
  }
  return std::nullopt;
}

std::optional<Unusable> check_variant(const Document& document, const PageFacts& facts,
                                      const std::string& wanted) {
  // A wiki may also have pages in a language without variants.
  if (wanted.empty() || facts.variant == wanted || document.is_outside ||
      (facts.variant.empty() && !document.is_start))
    return std::nullopt;
  return Unusable{Cause::WrongPage,
                  facts.variant.empty()
                      ? "a page that has no language variants"
                      : fmt::format("the variant {} in place of {}", printable(facts.variant), wanted),
                  "Give a --variant from the wiki's own menu of them, or --variant '' for none."};
}

std::optional<Url> meta_redirect(const ParsedPage& parsed, const Url& url) {
  constexpr std::size_t kLongestNotice = 500;
  const std::optional<Url>& target = parsed.facts.refresh_target;
  if (!target || parsed.facts.is_wiki_page || parsed.article.page.text.size() > kLongestNotice)
    return std::nullopt;
  return target->normalised() == url.normalised() ? std::nullopt : std::optional(target->normalised());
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
