#include "support/wikitext.h"

namespace wikicrawl::testing {
namespace {

class PagesInMemory final : public wikitext::PageSource {
 public:
  PagesInMemory(const SmallWiki::Pages& pages, const wikitext::SiteConfig& site) {
    for (const auto& [title, text] : pages) texts_.emplace(site.title_of_page(title).key(), text);
  }

  [[nodiscard]] std::optional<wikitext::SourceText> read(const wikitext::Title& title) const override {
    return exists(title) ? std::optional(wikitext::SourceText{texts_.at(title.key())}) : std::nullopt;
  }
  [[nodiscard]] bool exists(const wikitext::Title& title) const override {
    return texts_.contains(title.key());
  }
  [[nodiscard]] bool has_all_templates() const override { return false; }

 private:
  SmallWiki::Pages texts_;
};

}  // namespace

Wiki small_wiki(const std::string& language) {
  return {{require_url("https://wiki.test/wiki/"), ""}, language, "Testwiki", {}, true};
}

std::unique_ptr<wikitext::PageSource> pages_in_memory(const SmallWiki::Pages& pages,
                                                      const std::string& language,
                                                      const WikiSettings& settings) {
  return std::make_unique<PagesInMemory>(pages, wikitext::SiteConfig(small_wiki(language), settings));
}

RenderSource source_with(const SmallWiki::Pages& pages, const std::string& language, RenderSource source) {
  source.pages = pages_in_memory(pages, language, source.settings);
  return source;
}

SmallWiki::SmallWiki(const Pages& pages, const std::string& language, const std::string& only_lang,
                     const WikiSettings& settings)
    : reader_(small_wiki(language), source_with(pages, language, {nullptr, kNow, only_lang, settings})) {}

}  // namespace wikicrawl::testing
