#include "crawl/listing_answer.h"

#include "base/error.h"
#include "engines/page_facts.h"
#include "engines/sitemap.h"
#include "engines/wikis.h"
#include "html/encoding.h"

namespace wikicrawl {
namespace {

using Kind = Answer::Kind;

Answer make(Kind kind, Outcome::Kind outcome, std::string reason) {
  Answer answer;
  answer.kind = kind;
  answer.outcome.kind = outcome;
  answer.outcome.reason = std::move(reason);
  return answer;
}

Answer trouble(std::string reason) { return make(Kind::Trouble, Outcome::Kind::Failed, std::move(reason)); }
Answer given_up(std::string reason) { return make(Kind::Settled, Outcome::Kind::GivenUp, std::move(reason)); }

Answer listed(ListingBatch batch) {
  Answer answer = make(Kind::Settled, Outcome::Kind::Listed, "");
  answer.outcome.batch = std::move(batch);
  return answer;
}

Answer read_api(const Url& url, std::string_view body, const ListingContext& context) {
  const Wiki* wiki = wiki_with_api(context.wikis, url);
  if (wiki == nullptr) return given_up("it is not the wiki's API");
  ListingReply reply = engine_of(*wiki).read_api_reply(*wiki, url, body, context.since);
  if (reply.status == ListingReply::Status::Busy)
    return make(Kind::RateLimited, Outcome::Kind::Deferred, reply.reason);
  if (reply.status == ListingReply::Status::Error) return trouble(reply.reason);
  if (reply.status == ListingReply::Status::Denied) return given_up(reply.reason);
  Answer answer = listed(std::move(reply.batch));
  answer.wiki = std::move(reply.wiki);
  return answer;
}

Answer read_category(const Url& url, std::string body, const Response& response,
                     const ListingContext& context) {
  const html::Document document(html::to_utf8_html(std::move(body), response.header("content-type")));
  PageFacts facts = read_page_facts(document, url, context.agent);
  const auto match = find_wiki(context.wikis, url);
  if (!match || facts.namespace_id != kCategoryNamespace)
    return trouble("another page in place of the category's");
  for (const Header& header : response.headers) {
    if (header.name == "x-robots-tag") facts.directives.add(header.value, context.agent);
  }
  if (facts.directives.nofollow) return given_up("the page says nofollow");
  ListingReply reply = engine_of(*match->wiki).read_category_page(*match->wiki, document.root(), facts);
  Answer answer = listed(std::move(reply.batch));
  answer.wiki = std::move(reply.wiki);
  return answer;
}

Answer read_body(const Url& url, const Response& response, const ListingContext& context) {
  Inflated body = response.decoded_body(kMaxSitemapBytes);
  if (body.status != Inflated::Status::Ok) return trouble("the gzip stream is cut, damaged or too large");
  try {
    if (context.kind == ListingKind::Api) return read_api(url, body.bytes, context);
    if (context.kind == ListingKind::CategoryPage)
      return read_category(url, std::move(body.bytes), response, context);
    return listed(read_sitemap(std::move(body.bytes), url, context.wikis, context.namespaces));
  } catch (const Error& error) {
    return trouble(error.what());
  }
}

Answer read_any(const Url& url, const Response& response, const ListingContext& context) {
  if (is_rate_limit(response)) return make(Kind::RateLimited, Outcome::Kind::Deferred, response.summary());
  if (response.error == FetchError::TooLarge) return given_up(response.summary());
  if (response.error != FetchError::None || response.status >= 500 || response.status == 408)
    return trouble(response.summary());
  if (response.status == 200) return read_body(url, response, context);
  const auto target = response.is_redirect() ? url.resolve(response.header("location")) : std::nullopt;
  if (!target) return given_up(response.summary());
  if (target->normalised() == url) return given_up("a redirect loop");
  return listed({{}, {{target->str(), context.kind, context.kind == ListingKind::Api}}});
}

}  // namespace

Answer read_listing_answer(const PageRequest& request, const Response& response,
                           const ListingContext& context) {
  Answer answer = read_any(request.url, response, context);
  answer.outcome.answered_at = response.date().value_or(request.unix_time);
  answer.retry_after = response.retry_after(request.unix_time);
  return answer;
}

}  // namespace wikicrawl
