#include "engines/mediawiki/page_api.h"

#include <fmt/format.h>

#include "engines/mediawiki/layout.h"
#include "engines/script_config.h"

namespace wikicrawl::mediawiki {
namespace {

std::string as_html(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), "\"", "&quot;");
}

class ParseApi final : public PageApi {
 public:
  ParseApi(WikiLayout layout, const json& site_info, Url start, const std::string& api_path)
      : layout_(std::move(layout)),
        start_(std::move(start)),
        api_(start_.origin() + api_path),
        main_page_(text_of(member(member(site_info, "general"), "mainpage"))),
        language_(text_of(member(member(site_info, "general"), "lang"))) {
    for (const json& space : member(site_info, "namespaces")) {
      if (flag_of(member(space, "content"))) content_namespaces_.push_back(number_of(member(space, "id")));
    }
  }

  [[nodiscard]] std::optional<Url> url_for(const Url& page, std::string_view variant) const override {
    const auto address = address_of(layout_, page);
    const bool names_page = address && !address->title.empty();
    if (!names_page && page != start_) return std::nullopt;
    // The account's own language must not change the page.
    const std::string language =
        variant.empty() ? "uselang=content" : fmt::format("uselang={0}&variant={0}", escaped(variant));
    return require_url(
        fmt::format("{}?action=parse&format=json&formatversion=2&page={}&redirects=1&prop=text%7Cheadhtml%"
                    "7Ccategorieshtml%7C"
                    "displaytitle%7Crevid%7Cproperties&disablelimitreport=1&{}{}",
                    api_, escaped(names_page ? address->title : main_page_), language, kLastParameter));
  }

  [[nodiscard]] ListingReply read_page(std::string_view body) const override {
    std::optional<ListingReply> failure;
    const json answer = parse_response(body, failure);
    const std::string error = text_of(member(member(answer, "error"), "code"));
    const auto reply = [](ApiPage::State state, std::string html = "") {
      return ListingReply{.batch = {.texts = {{.state = state, .page = {.text = std::move(html)}}}}};
    };
    if (error == "missingtitle" || error == "invalidtitle" || error == "pagecannotexist")
      return reply(ApiPage::State::Missing);
    if (error == "permissiondenied") return reply(ApiPage::State::Hidden);
    if (failure) return *failure;
    const json& page = member(answer, "parse");
    if (!member(page, "text").is_string() || !contains(text_of(member(page, "headhtml")), "</head>"))
      return {ListingReply::Status::Error, "an API response without the page"};
    return reply(ApiPage::State::Given, whole_page(page));
  }

 private:
  /// Adds what the wiki's skin would have added around the parts that the API gives.
  [[nodiscard]] std::string whole_page(const json& page) const {
    const std::string head = text_of(member(page, "headhtml"));
    const std::string title = text_of(member(page, "title"));
    const ScriptConfig config(head);

    std::string added = fmt::format(R"(<link rel="canonical" href="{}">)", as_html(url_of(layout_, title)));
    // As on the page itself, __NOINDEX__ does not hold for articles.
    if (member(page, "properties").contains("noindex") &&
        !has(content_namespaces_, config.number("wgNamespaceNumber").value_or(0)))
      added += R"(<meta name="robots" content="noindex">)";
    std::string html = fmt::format("{}{}</head>{}", before(head, "</head>"), added, after(head, "</head>"));
    if (const json& redirects = member(page, "redirects"); redirects.is_array() && !redirects.empty()) {
      html = replace_all(
          html, R"("wgPageName":)",
          fmt::format(R"("wgRedirectedFrom":{},"wgPageName":)", member(redirects.front(), "from").dump()));
    }

    const std::string language = config.string("wgPageContentLanguage");
    const bool has_own_language = before(language, "-") != before(language_, "-") && !language.empty();
    return fmt::format(
        R"({}<h1 id="firstHeading">{}</h1><div id="mw-content-text"{}>{}</div>{}</body></html>)",
        replace_all(html, "<title>", "<title>" + as_html(title)), text_of(member(page, "displaytitle")),
        has_own_language ? fmt::format(R"( lang="{}")", as_html(language)) : "",
        text_of(member(page, "text")), text_of(member(page, "categorieshtml")));
  }

  WikiLayout layout_;
  Url start_;
  std::string api_;
  std::string main_page_;
  std::string language_;
  std::vector<std::int64_t> content_namespaces_;
};

}  // namespace

std::shared_ptr<const PageApi> make_page_api(const json& site_info, const Url& start,
                                             const std::string& api_path) {
  auto layout = read_layout(member(site_info, "general"), start);
  if (!layout) return nullptr;
  return std::make_shared<ParseApi>(std::move(*layout), site_info, start, api_path);
}

}  // namespace wikicrawl::mediawiki
