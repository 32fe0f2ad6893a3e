#include "engines/mediawiki/text_api.h"

#include <fmt/format.h>

#include "engines/mediawiki/api_json.h"
#include "engines/mediawiki/titles.h"

namespace wikicrawl::mediawiki {
namespace {

constexpr std::size_t kTitlesForAnyone = 50;
/// Servers refuse a request line of over 8 KiB, and a continuation adds to it.
constexpr std::size_t kLongestQuery = 6000;
constexpr std::string_view kTextQuery =
    "prop=info%7Crevisions&rvprop=ids%7Ctimestamp%7Ccontent&rvslots=main&formatversion=2";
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

  [[nodiscard]] std::vector<ListingUrl> further_listings(const Wiki& wiki,
                                                         const std::vector<int>& namespaces) const override {
    std::vector<ListingUrl> urls{{query_url(wiki, "meta=userinfo&uiprop=rights"), ListingKind::Api}};
    for (const int id : namespaces) urls.push_back(all_pages(wiki, id, "redirects", "redirects"));
    return urls;
  }

  [[nodiscard]] std::optional<ListingUrl> users_url(const Wiki& wiki, const ListedTemplate& changed,
                                                    const std::vector<int>& namespaces) const override {
    if (changed.namespace_id != kTemplateNamespace && changed.namespace_id != kModuleNamespace)
      return std::nullopt;
    Strings ids;
    for (const int id : namespaces) ids.push_back(std::to_string(id));
    return ListingUrl{
        query_url(wiki, fmt::format("list=embeddedin&eilimit=500&einamespace={}&requestid={}&eititle={}",
                                    join(ids, "%7C"), changed.time, escaped(changed.title))),
        ListingKind::Api};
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
