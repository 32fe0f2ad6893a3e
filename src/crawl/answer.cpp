#include "crawl/answer.h"

#include "base/error.h"
#include "base/hash.h"
#include "engines/wikis.h"
#include "extract/extractor.h"
#include "ingest/admission.h"
#include "store/record_format.h"
#include "text/unicode.h"
#include "url/traps.h"

namespace wikicrawl {
namespace {

using Kind = Answer::Kind;

Answer problem(Kind kind, std::string reason) {
  Answer answer;
  answer.kind = kind;
  answer.outcome.reason = std::move(reason);
  return answer;
}

Answer settled(Outcome::Kind kind, std::string reason, std::uint64_t signature) {
  Answer answer = problem(Kind::Settled, std::move(reason));
  answer.outcome.kind = kind;
  answer.signature = signature;
  return answer;
}

/// A wiki that says so itself is believed. Any other 404 could come from a broken front server.
Answer gone(std::string reason, bool says_the_wiki) {
  return settled(Outcome::Kind::Gone, std::move(reason), says_the_wiki ? 0 : hash64("gone"));
}

/// Leaves out what looks like a request's id, an address or a time, which a browser check may show.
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

Answer redirect(const PageRequest& request, const Response& response) {
  const std::string_view location = response.header("location");
  if (location.empty()) return problem(Kind::Trouble, response.summary() + " without a Location");
  const auto target = request.url.resolve(location);
  const bool article_named_so =
      target && request.expects_wiki && !target->query && !contains(target->path, ":") &&
      before(target->path.substr(1), "/") == before(request.url.path.substr(1), "/");
  if (target && is_login_url(*target) && !article_named_so) {
    return problem(Kind::Refusal, "a redirect to the login page " + target->origin() + target->path);
  }
  Answer answer = settled(Outcome::Kind::Redirect, response.summary(), 0);
  answer.outcome.target = target ? target->normalised().str() : std::string(location.substr(0, kMaxUrlBytes));
  answer.signature = hash64(before(answer.outcome.target, "?"));
  return answer;
}

bool is_refusal(const Response& response) {
  constexpr std::array kRefusals{401, 402, 403, 406, 407, 418, 451, 511};
  return has(kRefusals, response.status) || response.header("cf-mitigated") == "challenge";
}

Strings validators_of(const Response& response) {
  Strings headers;
  for (const auto& [given, asked] :
       {std::pair("last-modified", "If-Modified-Since: "), std::pair("etag", "If-None-Match: ")}) {
    const std::string value(response.header(given));
    if (!value.empty() && printable(value) == value) headers.push_back(asked + value);
  }
  return headers;
}

Answer judge_page(ParsedPage parsed, const PageRequest& request, Response response,
                  const CrawlSettings& settings) {
  PageFacts& facts = parsed.facts;
  PageContent& page = parsed.article.page;
  if (parsed.challenge) return problem(Kind::Refusal, *parsed.challenge + " in place of the page");
  if (request.expects_wiki && (!facts.is_wiki_page || facts.namespace_id == kSpecialNamespace)) {
    return problem(Kind::Refusal,
                   fmt::format("a browser check, login or other page in place of the article (\"{}\")",
                               first_characters(facts.html_title, 80)));
  }
  if (facts.is_missing && facts.namespace_id != kCategoryNamespace)
    return gone("the wiki has no such page", true);

  Answer answer;
  answer.kind = Kind::Page;
  answer.is_wiki = facts.has_wiki_skin && facts.namespace_id != kSpecialNamespace;
  answer.wiki = facts.wiki;
  if (facts.redirected_from.empty()) answer.signature = signature_of(facts.html_title, page.text);

  page.source = Provenance::Crawl;
  page.fetched_at = request.unix_time;
  answer.outcome =
      admit_page(parsed, request.url, response, request.is_start, settings, request.follows_links);
  if (std::optional<PackedPage>& packed = answer.outcome.page) {
    if (page.url == request.url.str()) packed->head.validators = validators_of(response);
    packed->original = pack_original({request.url.str(), std::move(response)});
  }
  return answer;
}

/// Without a length or chunks, only the page itself can show that the connection broke.
bool is_cut_short(const Response& response, std::string_view html) {
  const bool delimited = response.is_compressed() || !response.header("content-length").empty() ||
                         !response.header("transfer-encoding").empty();
  return !delimited && std::ranges::any_of(wiki_engines(), [&](const WikiEngine* engine) {
    return engine->is_truncated(html);
  });
}

Answer read_page(const PageRequest& request, Response response, const CrawlSettings& settings) {
  Inflated body = response.decoded_body();
  if (body.status == Inflated::Status::TooLarge) {
    return problem(Kind::Hopeless, fmt::format("the answer unpacks to over {} MiB", kMaxBodyBytes >> 20U));
  }
  if (body.status == Inflated::Status::Damaged)
    return problem(Kind::Trouble, "the gzip stream is cut or damaged");
  if (body.bytes.empty()) return problem(Kind::Trouble, "the answer is empty");
  if (is_cut_short(response, body.bytes)) return problem(Kind::Trouble, "the page ends in the middle");
  try {
    ParsedPage parsed =
        parse_page(std::move(body.bytes), response.header("content-type"), request.url, settings.agent);
    return judge_page(std::move(parsed), request, std::move(response), settings);
  } catch (const Error& limit) {
    return problem(Kind::Hopeless, limit.what());
  }
}

}  // namespace

bool is_rate_limit(const Response& response) {
  return response.status == 429 || (response.status == 503 && !response.header("retry-after").empty());
}

bool needs_parsing(const Response& response) {
  return response.error == FetchError::None && (response.status == 200 || response.status == 203) &&
         response.may_be_html() && !is_refusal(response);
}

namespace {

Answer read_by_status(const PageRequest& request, Response response, const CrawlSettings& settings) {
  if (response.status == 304 && response.error == FetchError::None && !request.validators.empty()) {
    Answer answer = settled(Outcome::Kind::Unchanged, "", 0);
    answer.kind = Kind::Page;
    answer.is_wiki = request.expects_wiki;
    return answer;
  }
  if (needs_parsing(response)) return read_page(request, std::move(response), settings);
  if (is_rate_limit(response)) {
    // A 503 that one page gives time and again may be that page's own error.
    constexpr std::uint32_t kTimesBelieved = 3;
    const bool doubtful = response.status == 503 && request.times_put_back >= kTimesBelieved;
    return problem(doubtful ? Kind::Trouble : Kind::RateLimited, fmt::format("HTTP {}", response.status));
  }
  if (response.error != FetchError::None) {
    return problem(response.error == FetchError::TooLarge ? Kind::Hopeless : Kind::Trouble,
                   response.error_text);
  }
  if (is_refusal(response)) return problem(Kind::Refusal, response.summary());
  if (response.is_redirect()) return redirect(request, response);
  if (response.status == 404 || response.status == 410) {
    const std::string body = response.decoded_body().bytes;
    return gone(response.summary(), std::ranges::any_of(wiki_engines(), [&](const WikiEngine* engine) {
                  return engine->says_no_such_page(body);
                }));
  }
  if (response.status != 200 && response.status != 204) return problem(Kind::Trouble, response.summary());

  const std::string reason = fmt::format("its type is '{}'", response.header("content-type"));
  // In place of an article, plain text is a server's error message.
  if (request.expects_wiki && (contains(reason, "text/plain") || contains(reason, "json")))
    return problem(Kind::Trouble, reason);
  Answer answer = settled(Outcome::Kind::Page, reason, request.expects_wiki ? hash64(reason) : 0);
  answer.outcome.skip = SkipReason::NotHtml;
  return answer;
}

}  // namespace

Answer read_answer(const PageRequest& request, Response response, const CrawlSettings& settings) {
  const std::int64_t answered_at = response.date().value_or(request.unix_time);
  const SystemClock clock;
  const std::optional<Instant> began = needs_parsing(response) ? std::optional(clock.now()) : std::nullopt;
  Answer answer = read_by_status(request, std::move(response), settings);
  if (began) answer.parse_time = clock.now() - *began;
  answer.outcome.answered_at = answered_at;
  return answer;
}

}  // namespace wikicrawl
