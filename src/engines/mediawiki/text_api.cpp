#include "engines/mediawiki/text_api.h"

#include <fmt/format.h>

#include "engines/mediawiki/api.h"
#include "engines/mediawiki/api_json.h"
#include "engines/mediawiki/titles.h"

namespace wikicrawl::mediawiki {
namespace {

constexpr std::size_t kTitlesForAnyone = 50;
/// Servers refuse a request line of over 8 KiB, and a continuation adds to it.
constexpr std::size_t kLongestQuery = 6000;
constexpr std::string_view kTextQuery =
    "prop=info%7Crevisions%7Cpageprops&ppprop=wikibase_item&rvprop=ids%7Ctimestamp%7Ccontent&rvslots=main&"
    "formatversion=2";
constexpr int kTemplateNamespace = 10;
constexpr int kModuleNamespace = 828;

// Each listing's URL says its purpose in `requestid`, which the API only echoes.
ListingUrl all_pages(const Wiki& wiki, int namespace_id, std::string_view filter, std::string_view purpose) {
  return {query_url(
              wiki,
              fmt::format(
                  "prop=info&generator=allpages&gaplimit=500&gapfilterredir={}&gapnamespace={}&requestid={}",
                  filter, namespace_id, purpose)),
          ListingKind::Api};
}

/// Makes a URL for each batch of titles that fits into a request. `parameters` gets the batch's range.
std::vector<ListingUrl> batched(
    const Wiki& wiki, const Strings& titles,
    const std::function<std::string(std::size_t first, std::size_t end)>& parameters) {
  std::vector<ListingUrl> urls;
  for (std::size_t first = 0, end = 0; first < titles.size(); first = end) {
    Strings some;
    for (std::size_t size = 0;
         end < titles.size() && some.size() < kTitlesForAnyone && size < kLongestQuery - 1400; ++end)
      size += 3 + some.emplace_back(escaped(titles[end])).size();
    urls.push_back(
        {query_url(wiki, parameters(first, end) + "&titles=" + join(some, "%7C")), ListingKind::Api});
  }
  return urls;
}

class MediaWikiTextApi final : public TextApi {
 public:
  [[nodiscard]] std::vector<int> template_namespaces(const Wiki& wiki) const override {
    std::vector<int> namespaces{4, 8, kTemplateNamespace, 12, kCategoryNamespace};
    for (const NamespaceName& own : wiki.own_namespaces) {
      if (is_kept_for_templates(own.id)) namespaces.push_back(own.id);
    }
    return without_repeats(std::move(namespaces));
  }

  [[nodiscard]] std::vector<ListingUrl> template_listings(const Wiki& wiki) const override {
    std::vector<ListingUrl> urls;
    for (const int id : template_namespaces(wiki)) urls.push_back(all_pages(wiki, id, "all", "templates"));
    return urls;
  }

  [[nodiscard]] ListingUrl redirect_listing(const Wiki& wiki, int namespace_id) const override {
    return all_pages(wiki, namespace_id, "redirects", "redirects");
  }

  [[nodiscard]] ListingUrl settings_url(const Wiki& wiki) const override {
    return {mediawiki::settings_url(wiki), ListingKind::Api};
  }

  [[nodiscard]] ListingUrl limits_url(const Wiki& wiki) const override {
    return {query_url(wiki, "meta=userinfo&uiprop=rights"), ListingKind::Api};
  }

  [[nodiscard]] std::vector<ListingUrl> users_urls(const Wiki& wiki,
                                                   const std::vector<ListedTemplate>& changes,
                                                   bool are_included,
                                                   const std::vector<int>& namespaces) const override {
    Strings ids;
    for (const int id : namespaces) ids.push_back(std::to_string(id));
    std::vector<ListingUrl> urls;
    Strings titles;
    Strings times;
    for (const ListedTemplate& change : changes) {
      if (are_included || change.namespace_id == kTemplateNamespace ||
          change.namespace_id == kModuleNamespace) {
        urls.push_back({query_url(wiki, fmt::format("prop=info&generator=embeddedin&geilimit=500&"
                                                    "geinamespace={}&requestid=users-{}&geititle={}",
                                                    join(ids, "%7C"), change.time, escaped(change.title))),
                        ListingKind::Api});
      } else {
        titles.push_back(change.title);
        times.push_back(std::to_string(change.time));
      }
    }
    // Few other pages are included, so one request first asks about many.
    const auto ask_which = [&](std::size_t first, std::size_t end) {
      const auto some = std::span(times).subspan(first, end - first);
      return fmt::format("prop=transcludedin&tiprop=title&tilimit=500&tinamespace={}&requestid=included-{}",
                         join(ids, "%7C"), join({some.begin(), some.end()}, "-"));
    };
    std::ranges::move(batched(wiki, titles, ask_which), std::back_inserter(urls));
    return urls;
  }

  [[nodiscard]] std::vector<ListingUrl> recent_changes(const Wiki& wiki, std::int64_t since) const override {
    return change_urls(wiki, since);
  }

  [[nodiscard]] std::vector<ListingUrl> renewal_urls(const Wiki& wiki, const Strings& titles) const override {
    return batched(wiki, titles, [](std::size_t, std::size_t) { return "prop=info&requestid=users-0"; });
  }

  [[nodiscard]] std::size_t titles_in_a_request(const Wiki& wiki) const override {
    return std::max<std::size_t>(wiki.titles_in_a_request, kTitlesForAnyone);
  }

  [[nodiscard]] Request text_request(const Wiki& wiki, const Strings& titles) const override {
    const std::string parameter = "titles=" + escaped(join(titles, "|"));
    if (parameter.size() < kLongestQuery)
      return {.url = require_url(query_url(wiki, fmt::format("{}&{}", kTextQuery, parameter)))};
    return {.url = require_url(query_url(wiki, kTextQuery)),
            .headers = {"Promise-Non-Write-API-Action: true"},
            .form = parameter};
  }

  [[nodiscard]] ListingReply read_texts(std::string_view body) const override {
    std::optional<ListingReply> failure;
    const json response = parse_response(body, failure);
    if (failure) return *failure;
    ListingReply reply{.batch = {.texts = read_page_texts(member(response, "query"))}};
    return reply.batch.texts.empty()
               ? ListingReply{ListingReply::Status::Error, "an API response without the requested pages"}
               : reply;
  }
};

}  // namespace

const TextApi& text_api() {
  static const MediaWikiTextApi api;
  return api;
}

}  // namespace wikicrawl::mediawiki
