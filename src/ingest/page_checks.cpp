#include "ingest/page_checks.h"

#include <fmt/core.h>

#include "engines/engines.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using Cause = Unusable::Cause;

/// Without a length or chunks, only the page itself can show that the connection broke.
bool is_cut_short(const Response& response, std::string_view html) {
  const bool is_delimited = response.is_compressed() || !response.header("content-length").empty() ||
                            !response.header("transfer-encoding").empty();
  return !is_delimited && std::ranges::any_of(wiki_engines(), [&](const WikiEngine* engine) {
    return engine->is_truncated(html);
  });
}

}  // namespace

std::optional<Unusable> check_body(const Response& response, const Inflated& body) {
  if (body.status == Inflated::Status::TooLarge)
    return Unusable{Cause::OverLimit, fmt::format("the answer unpacks to over {} MiB", kMaxBodyBytes >> 20U)};
  if (body.status == Inflated::Status::Damaged)
    return Unusable{Cause::Damaged, "the gzip stream is cut or damaged"};
  if (body.bytes.empty()) return Unusable{Cause::Damaged, "the answer is empty"};
  if (is_cut_short(response, body.bytes)) return Unusable{Cause::Damaged, "the page ends in the middle"};
  return std::nullopt;
}

std::optional<Unusable> check_page(const Document& document, const ParsedPage& parsed) {
  const PageFacts& facts = parsed.facts;
  if (parsed.challenge) return Unusable{Cause::WrongPage, *parsed.challenge + " in place of the page"};
  if (document.expects_wiki && (!facts.is_wiki_page || facts.namespace_id == kSpecialNamespace)) {
    return Unusable{Cause::WrongPage,
                    fmt::format("a browser check, login or other page in place of the article (\"{}\")",
                                first_characters(facts.html_title, 80))};
  }
  return std::nullopt;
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
