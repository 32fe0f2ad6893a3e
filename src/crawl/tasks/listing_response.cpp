#include "crawl/tasks/listing_response.h"

#include "base/error.h"
#include "engines/namespaces.h"
#include "engines/sitemap.h"
#include "engines/wikis.h"
#include "html/encoding.h"

namespace wikicrawl {
namespace {

using Kind = ClassifiedResponse::Kind;

ClassifiedResponse given_up(const std::string& reason, bool is_refusal = false) {
  return {Kind::Final, reason, Failed{reason, true, is_refusal}};
}

ClassifiedResponse closed_for_login(const std::string& reason, LoginDemand demand) {
  ClassifiedResponse classified = given_up(reason + "; see --user", true);
  classified.reason = reason;
  classified.login = demand;
  return classified;
}

ClassifiedResponse classify_reply(ListingReply reply) {
  if (reply.needs_login) return closed_for_login(reply.reason, LoginDemand::ByWiki);
  if (reply.status == ListingReply::Status::Busy) return {Kind::RateLimited, reply.reason};
  if (reply.status == ListingReply::Status::Error) return {Kind::TransientError, reply.reason};
  if (reply.status == ListingReply::Status::Denied) return given_up(reply.reason, true);
  return {.kind = Kind::Final, .result = Listed{std::move(reply.batch)}, .wiki = std::move(reply.wiki)};
}

ClassifiedResponse read_api(const ListingRequest& request, std::string_view body) {
  const Wiki* wiki = wiki_with_api(request.wikis, request.url);
  if (wiki == nullptr) return given_up("it is not the wiki's API");
  ListingReply reply = engine_of(*wiki).read_listing(*wiki, request.url, body, request.since);
  if (reply.has_site_info && request.lists_all_pages) {
    // Only the site info tells what the names of --namespace mean. URLs that the run has are not queued
    // again.
    const std::vector<int> wanted = wanted_namespaces(request.scope, &*reply.wiki);
    reply.batch.more = engine_of(*wiki).first_urls(*wiki, {.namespaces = wanted});
    reply.batch.crawl_covers_site_pages =
        has(wanted, 0) && content_left_out(request.scope, *reply.wiki).empty();
  }
  if (const TextApi* api =
          reply.has_site_info && request.keeps_templates ? engine_of(*wiki).text_api() : nullptr) {
    const std::vector<int> namespaces =
        request.lists_all_pages ? wanted_namespaces(request.scope, &*reply.wiki) : std::vector<int>{};
    if (request.fetches_wikitext) reply.batch.more.push_back(api->limits_url(*reply.wiki));
    for (const int id : namespaces) reply.batch.more.push_back(api->redirect_listing(*reply.wiki, id));
    std::ranges::move(api->template_listings(*reply.wiki), std::back_inserter(reply.batch.more));
  }
  return classify_reply(std::move(reply));
}

ClassifiedResponse read_view(const ListingRequest& request, std::string_view body) {
  const auto match = find_wiki(request.wikis, request.url);
  if (!match) return given_up("it is not on the wiki");
  return classify_reply(engine_of(*match->wiki).read_listing(*match->wiki, request.url, body, request.since));
}

ClassifiedResponse read_category(const ListingRequest& request, std::string body, const Response& response) {
  const html::Document document(html::to_utf8_html(std::move(body), response.header("content-type")));
  PageFacts facts = read_page_facts(document, request.url, request.agent);
  const auto match = find_wiki(request.wikis, request.url);
  if (facts.is_login_page) return closed_for_login("a login page", LoginDemand::ByWiki);
  if (!match || facts.namespace_id != kCategoryNamespace)
    return {Kind::TransientError, "another page in place of the category's"};
  for (const Header& header : response.headers) {
    if (header.name == "x-robots-tag") facts.directives.add(header.value, request.agent);
  }
  if (facts.directives.nofollow) return given_up("the page says nofollow");
  return classify_reply(engine_of(*match->wiki).read_category_page(*match->wiki, document.root(), facts));
}

ClassifiedResponse read_body(const ListingRequest& request, const Response& response) {
  Inflated body = response.decoded_body(kMaxSitemapBytes);
  if (body.status != Inflated::Status::Ok)
    return {Kind::TransientError, "the gzip stream is cut, damaged or too large"};
  try {
    if (request.kind == ListingKind::Api) return read_api(request, body.bytes);
    if (request.kind == ListingKind::View) return read_view(request, body.bytes);
    if (request.kind == ListingKind::CategoryPage)
      return read_category(request, std::move(body.bytes), response);
    return classify_reply(
        {.batch = read_sitemap(
             std::move(body.bytes), request.url, request.wikis,
             wanted_namespaces(request.scope, wiki_at_origin(request.wikis, request.url.origin())))});
  } catch (const Error& error) {
    return {Kind::TransientError, error.what()};
  }
}

ClassifiedResponse classify(const ListingRequest& request, const Response& response) {
  if (is_rate_limit(response)) return {Kind::RateLimited, response.summary()};
  if (response.error == FetchError::TooLarge) return given_up(response.summary());
  if (response.error != FetchError::None || response.status >= 500 || response.status == 408)
    return {Kind::TransientError, response.summary()};
  if (response.status == 200) return read_body(request, response);
  if (asks_for_login(request.url, response))
    return closed_for_login(response.summary(), LoginDemand::ByServer);

  const auto target =
      response.is_redirect() ? request.url.resolve(response.header("location")) : std::nullopt;
  if (!target) return given_up(response.summary(), response.status == 403);
  if (target->normalised() == request.url) return given_up("a redirect loop");
  return classify_reply(
      {.batch = {.more = {{target->str(), request.kind, request.kind == ListingKind::Api}}}});
}

}  // namespace

ClassifiedResponse classify_listing(const ListingRequest& request, const Response& response,
                                    std::int64_t unix_time) {
  ClassifiedResponse classified = classify(request, response);
  classified.answered_at = response.date().value_or(unix_time);
  classified.retry_after = response.retry_after(unix_time);
  return classified;
}

ClassifiedResponse classify_api_response(const Url& url, const Response& response, std::int64_t unix_time,
                                         const std::function<ListingReply(std::string_view)>& read) {
  ClassifiedResponse classified{is_rate_limit(response) ? Kind::RateLimited : Kind::TransientError,
                                response.summary()};
  if (response.error == FetchError::None && asks_for_login(url, response))
    classified.login = LoginDemand::ByServer;
  if (response.error == FetchError::None && (response.status == 403 || classified.login != LoginDemand::None))
    classified.kind = Kind::Refusal;
  if (response.error == FetchError::None && response.status == 200) {
    const Inflated body = response.decoded_body();
    classified = classify_reply(read(body.bytes));
    if (std::holds_alternative<Failed>(classified.result)) classified.kind = Kind::Refusal;
  }
  classified.answered_at = response.date().value_or(unix_time);
  classified.retry_after = response.retry_after(unix_time);
  return classified;
}

}  // namespace wikicrawl
