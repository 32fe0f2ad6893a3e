#include "wikitext/renderer.h"

#include "wikitext/render/markup.h"

namespace wikicrawl::wikitext {

Renderer::Renderer(Wiki wiki, const PageSource* source, StandIns stand_ins)
    : site_(std::move(wiki)), source_(source), stand_ins_(std::move(stand_ins)), pages_(site_, source) {}

RenderedPage Renderer::render(std::string_view title, std::string_view text, const PageSetting& setting) {
  RenderedPage page;
  scripts_.for_one_page([&] {
    PageState state(site_, site_.title_of_page(title));
    pages_.begin_rendering();
    std::string html =
        render_page(Expander(state, pages_, setting, scripts_, stand_ins_).expand_page(text), state);
    if (!state.categories.empty()) state.depends_on(RenderInputs::NonArticles);
    page = {std::move(html), std::move(state.categories), std::move(state.linked_articles),
            std::move(state.problems), state.inputs};
  });
  std::ranges::sort(page.linked_titles);
  page.linked_titles.erase(std::ranges::unique(page.linked_titles).begin(), page.linked_titles.end());
  if (source_ != nullptr)
    std::erase_if(page.categories, [&](const std::string& name) { return is_hidden(name, setting.now); });
  return page;
}

bool Renderer::is_hidden(const std::string& category, std::int64_t now) {
  constexpr std::size_t kMostRemembered = 100'000;
  if (const auto known = hidden_categories_.find(category); known != hidden_categories_.end())
    return known->second;
  bool hidden = false;
  const Title title{kCategoryNamespace, category};
  if (const std::optional<SourceText> source = source_->read(title)) {
    scripts_.for_one_page([&] {
      PageState state(site_, title);
      pages_.begin_rendering();
      const PageSetting setting{.now = now};
      render_inline(Expander(state, pages_, setting, scripts_, stand_ins_).expand_page(source->text), state);
      hidden = state.is_hidden_category;
    });
  }
  if (hidden_categories_.size() >= kMostRemembered) hidden_categories_.clear();
  return hidden_categories_[category] = hidden;
}

}  // namespace wikicrawl::wikitext
