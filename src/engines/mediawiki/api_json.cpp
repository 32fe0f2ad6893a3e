#include "engines/mediawiki/api_json.h"

#include <fmt/format.h>

#include "base/clock.h"
#include "engines/mediawiki/titles.h"
#include "url/percent.h"

namespace wikicrawl::mediawiki {
namespace {

ListingReply failure_for(const json& error) {
  const std::string code = text_of(member(error, "code"));
  ListingReply::Status status = ListingReply::Status::Error;
  if (code == "maxlag" || code == "ratelimited") status = ListingReply::Status::Busy;
  if (code == "permissiondenied" || code == "invalidcategory" || code == "badvalue") {
    status = ListingReply::Status::Denied;
  }
  const bool needs_login = code == "readapidenied" || code == "assertuserfailed";
  return {
      .status = needs_login ? ListingReply::Status::Denied : status,
      .reason = fmt::format("the API's error '{}' ({})", code, text_of(member(error, "info")).substr(0, 200)),
      .needs_login = needs_login};
}

ApiPage read_page_text(const json& item) {
  ApiPage text{.namespace_id = static_cast<int>(number_of(member(item, "ns"))),
               .page = {normalise_title(text_of(member(item, "title")))}};
  text.asked_title = text.page.title;
  text.ids.overlay(
      {number_of(member(item, "pageid")), text_of(member(member(item, "pageprops"), "wikibase_item"))});
  if (flag_of(member(item, "missing")) || flag_of(member(item, "invalid")) ||
      flag_of(member(item, "special")))
    text.state = ApiPage::State::Missing;
  const json& revisions = member(item, "revisions");
  if (!revisions.is_array() || revisions.empty()) return text;
  const json& revision = revisions.front();
  // Before MediaWiki 1.32 there were no slots, and before 1.25 the content was "*".
  const json& slot = revision.contains("slots") ? member(member(revision, "slots"), "main") : revision;
  const json& content = member(slot, slot.contains("content") ? "content" : "*");
  text.state =
      content.is_string() && !flag_of(member(slot, "texthidden")) && !flag_of(member(slot, "textmissing"))
          ? ApiPage::State::Given
          : ApiPage::State::Hidden;
  text.page.text = text_of(content);
  text.page.revision = number_of(member(revision, "revid"));
  text.page.time = parse_iso_time(text_of(member(revision, "timestamp"))).value_or(0);
  if (flag_of(member(item, "redirect"))) text.page.redirect = redirect_in(text.page.text, true);
  return text;
}

}  // namespace

std::string query_url(const Wiki& wiki, std::string_view parameters) {
  return fmt::format("{}{}?action=query&format=json&{}{}&continue=", wiki.layout.base.origin(), wiki.api_path,
                     parameters, kLastParameter);
}

std::string escaped(std::string_view text) { return percent_encode_all_but(text, ":"); }

json parse_response(std::string_view body, std::optional<ListingReply>& failure) {
  constexpr int kDeepest = 32;
  json response =
      json::parse(body, [](int depth, json::parse_event_t, json&) { return depth < kDeepest; }, false);
  if (!response.is_object()) {
    failure = {ListingReply::Status::Error, "an API response that is not JSON"};
  } else if (response.contains("error")) {
    failure = failure_for(member(response, "error"));
  }
  return response;
}

const json& member(const json& object, const char* key) {
  static const json null;
  const auto found = object.find(key);
  return found == object.end() ? null : *found;
}

std::vector<ApiPage> read_page_texts(const json& query) {
  std::vector<ApiPage> texts;
  for (const json& item : member(query, "pages")) texts.push_back(read_page_text(item));
  for (const json& item : member(query, "interwiki"))
    texts.push_back({ApiPage::State::Missing, normalise_title(text_of(member(item, "title")))});
  for (const json& change : member(query, "normalized")) {
    const auto found =
        std::ranges::find(texts, normalise_title(text_of(member(change, "to"))), &ApiPage::asked_title);
    const std::string from = text_of(member(change, "from"));
    if (found == texts.end()) continue;
    ApiPage alias = *found;
    alias.asked_title = flag_of(member(change, "fromencoded")) ? percent_decode(from) : from;
    texts.push_back(std::move(alias));
  }
  return texts;
}

}  // namespace wikicrawl::mediawiki
