#include "crawl/tasks/page_response.h"

#include <fmt/format.h>

#include "crawl/tasks/listing_response.h"
#include "engines/mediawiki/site_info.h"
#include "ingest/page_checks.h"
#include "url/traps.h"

namespace wikicrawl {
namespace {

using Kind = ClassifiedResponse::Kind;

bool is_refusal(const Response& response) {
  constexpr std::array kRefusals{401, 402, 403, 406, 407, 418, 451, 511};
  return has(kRefusals, response.status) || response.header("cf-mitigated") == "challenge";
}

ClassifiedResponse classify_redirect(const PageRequest& request, const Response& response) {
  const std::string_view location = response.header("location");
  if (location.empty()) return {Kind::TransientError, response.summary() + " without a Location"};
  const auto target = request.url.resolve(location);
  // A wiki can have an article named "login".
  const bool is_article = target && request.expects_wiki && !target->query && !contains(target->path, ":") &&
                          before(target->path.substr(1), "/") == before(request.url.path.substr(1), "/");
  if (target && is_login_url(*target) && !is_article)
    return {.kind = Kind::Refusal,
            .reason = "a redirect to the login page " + target->origin() + target->path,
            .login = LoginDemand::ByServer};
  const std::string url = target ? target->normalised().str() : std::string(location.substr(0, kMaxUrlBytes));
  // On a wiki, CrawlState::learn_from() decides this by the titles.
  const bool is_permanent = response.status == 301 || response.status == 308;
  return {Kind::Final, response.summary(), Redirected{.target = url, .is_confirmed = is_permanent},
          hash64(before(url, "?"))};
}

/// Classifies a 404 or 410. Only the wiki's own is trusted, as any other could come from a broken front
/// server.
ClassifiedResponse classify_not_found(const Response& response) {
  const bool is_own = is_wikis_own_404(response);
  return {Kind::Final, response.summary(), Gone{response.summary(), is_own}, is_own ? 0 : hash64("gone")};
}

ClassifiedResponse classify_other_type(const PageRequest& request, const Response& response) {
  const std::string reason = fmt::format("its type is '{}'", response.header("content-type"));
  // In place of an article, plain text is a server's error message.
  if (request.expects_wiki && (contains(reason, "text/plain") || contains(reason, "json")))
    return {Kind::TransientError, reason};
  return {Kind::Final, reason, Fetched{.content = Skip{SkipReason::NotHtml, reason}},
          request.expects_wiki ? hash64(reason) : 0};
}

ClassifiedResponse classify_by_status(const PageRequest& request, const Response& response) {
  if (response.status == 304 && response.error == FetchError::None && !request.validators.empty())
    return {.kind = Kind::Page, .result = Unchanged{}, .is_from_wiki = request.expects_wiki};
  if (is_rate_limit(response)) {
    // A 503 that one page gives again and again may be that page's own error.
    constexpr std::uint32_t kTimesTrusted = 3;
    const bool is_page_error = response.status == 503 && request.times_put_back >= kTimesTrusted;
    return {is_page_error ? Kind::TransientError : Kind::RateLimited,
            fmt::format("HTTP {}", response.status)};
  }
  if (response.error != FetchError::None)
    return {response.error == FetchError::TooLarge ? Kind::OverLimit : Kind::TransientError,
            response.error_text};
  if (is_refusal(response)) {
    // Some releases of DokuWiki, and many proxies, send their login form with a 403.
    const bool wants_login =
        response.status == 401 ||
        (response.status == 403 && contains(response.decoded_body().bytes, R"(type="password")"));
    return {.kind = Kind::Refusal,
            .reason = response.summary(),
            .login = wants_login ? LoginDemand::ByServer : LoginDemand::None};
  }
  if (response.is_redirect()) return classify_redirect(request, response);
  if (response.status == 404 || response.status == 410) return classify_not_found(response);
  if (response.status == 200 || response.status == 204) return classify_other_type(request, response);
  return {Kind::TransientError, response.summary()};
}

/// Classifies a page that the wiki itself has closed. A run of them is no sign of an outage.
ClassifiedResponse classify_forbidden(std::optional<Wiki> wiki) {
  return {
      .kind = Kind::Final, .reason = "access is denied", .result = forbidden_page(), .wiki = std::move(wiki)};
}

/// Takes the page out of an API's response, or returns what came instead.
std::variant<ClassifiedResponse, Html> unwrap_page(const PageRequest& request, const Response& response,
                                                   std::int64_t unix_time) {
  ClassifiedResponse classified =
      classify_api_response(request.through.value(), response, unix_time,
                            [&](std::string_view body) { return request.api->read_page(body); });
  if (response.error == FetchError::TooLarge) classified.kind = Kind::OverLimit;
  if (!classified.is_usable()) return classified;
  ApiPage& page = std::get<Listed>(classified.result).batch.texts.at(0);
  if (page.state == ApiPage::State::Hidden) return classify_forbidden(std::nullopt);
  if (page.state == ApiPage::State::Missing) {
    const Gone gone{"the wiki has no such page", true};
    return ClassifiedResponse{Kind::Final, gone.reason, gone};
  }
  return Html{std::move(page.page.text)};
}

ClassifiedResponse classify_api_start(const PageRequest& request, const Response& response,
                                      std::int64_t unix_time) {
  if (response.is_redirect() || response.status == 404) return classify_by_status(request, response);
  ClassifiedResponse classified = classify_api_response(
      request.url, response, unix_time,
      [&](std::string_view body) { return mediawiki::read_wiki_info(request.url, body); });
  if (classified.is_usable())
    classified.result = Fetched{.content = Skip{SkipReason::NotAnArticle, "it is the wiki's API"}};
  return classified;
}

ClassifiedResponse classify_content(Ingested ingested) {
  if (const auto* failure = std::get_if<Failed>(&ingested.result)) {
    const Kind kind = failure->is_refusal ? Kind::Refusal
                      : failure->is_final ? Kind::OverLimit
                                          : Kind::TransientError;
    return {.kind = kind, .reason = failure->reason, .advice = ingested.advice, .login = ingested.login};
  }
  if (const auto* gone = std::get_if<Gone>(&ingested.result))
    return {.kind = Kind::Final, .reason = gone->reason, .result = *gone, .wiki = std::move(ingested.wiki)};
  auto* fetched = std::get_if<Fetched>(&ingested.result);
  if (const auto* skip = fetched != nullptr ? std::get_if<Skip>(&fetched->content) : nullptr;
      skip != nullptr && skip->reason == SkipReason::Forbidden)
    return classify_forbidden(std::move(ingested.wiki));
  return {.kind = Kind::Page,
          .result = std::move(ingested.result),
          .signature = ingested.signature,
          .is_from_wiki = ingested.is_from_wiki,
          .wiki = std::move(ingested.wiki)};
}

}  // namespace

Request PageRequest::request() const {
  if (is_api_start()) return {.url = mediawiki::wiki_info_url(url)};
  if (api) return {.url = through.value()};
  Request request{.url = through.value_or(url), .html_only = true, .headers = validators};
  // Unlike a parameter, the header leaves the URL as robots.txt and the wiki's caches know it.
  if (!variant.empty()) request.headers.push_back("Accept-Language: " + variant);
  return request;
}

bool needs_parsing(const Response& response) {
  return response.error == FetchError::None && (response.status == 200 || response.status == 203) &&
         response.may_be_html() && !is_refusal(response);
}

ClassifiedResponse classify_page(const PageRequest& request, Response response, std::int64_t unix_time,
                                 const PagePipeline& pipeline) {
  const std::int64_t answered_at = response.date().value_or(unix_time);
  ClassifiedResponse classified;
  const auto classify_body = [&](PageBody body) {
    const auto began = std::chrono::steady_clock::now();
    classified = classify_content(pipeline.process({.url = request.url.str(),
                                                    .body = std::move(body),
                                                    .fetched_at = unix_time,
                                                    .is_start = request.is_start,
                                                    .expects_wiki = request.expects_wiki,
                                                    .is_outside = request.is_outside,
                                                    .was_open_to_login = request.was_open_to_login,
                                                    .named_namespaces = request.named_namespaces}));
    classified.parse_time = std::chrono::steady_clock::now() - began;
  };
  if (request.is_api_start()) {
    classified = classify_api_start(request, response, unix_time);
  } else if (request.api) {
    auto page = unwrap_page(request, response, unix_time);
    if (auto* html = std::get_if<Html>(&page)) {
      classify_body(std::move(*html));
    } else {
      classified = std::get<ClassifiedResponse>(std::move(page));
    }
  } else if (needs_parsing(response)) {
    classify_body(std::move(response));
  } else {
    classified = classify_by_status(request, response);
  }
  classified.answered_at = answered_at;
  return classified;
}

}  // namespace wikicrawl
