#include "wikitext/renderer.h"

#include "html/entities.h"
#include "wikitext/render/markup.h"

namespace wikicrawl::wikitext {

Renderer::Renderer(Wiki wiki, const WikiSettings& settings, std::string variant, const PageSource* source,
                   const StandIns& stand_ins)
    : site_(std::move(wiki), settings),
      variant_(std::move(variant)),
      source_(source),
      stand_ins_(stand_ins),
      pages_(site_, source) {}

RenderedPage Renderer::render(std::string_view title, std::string_view text, const PageSetting& setting) {
  RenderedPage page;
  std::optional<VariantConverter> converter;
  ValuesRead values = scripts_.for_one_page([&] {
    PageState state(site_, site_.title_of_page(title));
    pages_.begin_rendering();
    converter.emplace(site_.language, variant_, conversion_table(state));
    std::string html = render_page(Expander(state, pages_, setting, scripts_, stand_ins_).expand_page(text),
                                   state, *converter);
    if (!state.categories.empty()) state.depends_on(RenderInputs::NonArticles);
    page = {std::move(html),
            std::move(state.categories),
            std::move(state.linked_articles),
            std::move(state.problems),
            state.inputs,
            std::move(state.reads),
            state.is_disambiguation,
            state.is_degraded,
            state.shared_data_requests > 0};
    for (const auto& [name, id] : state.unknown_pages) page.unknown_pages.push_back({name, id});
    // A dictionary's title is the word itself, which may be another language's.
    if (!variant_.empty() && state.converts_title && !site_.wiki.is_wiktionary)
      page.title = converter->own_title() ? html::decode_text(*converter->own_title())
                                          : converter->convert_name(title);
  });
  page.linked_titles = without_repeats(std::move(page.linked_titles));
  std::erase_if(page.categories, [&](const std::string& name) {
    if (source_ == nullptr) return false;
    const Category& category = category_named(name, setting.now);
    std::ranges::copy(category.reads, std::back_inserter(page.reads));
    values.add(category.values);
    return category.is_hidden;
  });
  for (std::string& name : page.categories) name = converter->convert_name(name);
  page.reads = without_repeats(std::move(page.reads));
  page.data_reads = values.summary();
  return page;
}

bool Renderer::are_unchanged(const DataReads& reads) {
  bool are_same = false;
  scripts_.for_one_page([&] {
    PageState state(site_, {});
    pages_.begin_rendering();
    const PageSetting setting;
    Expander expander(state, pages_, setting, scripts_, stand_ins_);
    are_same = scripts_.are_unchanged(expander, reads);
  });
  return are_same;
}

const Replacements& Renderer::conversion_table(PageState& state) {
  if (!conversion_table_) {
    conversion_table_ = variant_.empty() ? Replacements{} : read_conversion_table(variant_, pages_, state);
    conversion_reads_ = state.reads;
    pages_.begin_rendering();
  }
  if (!variant_.empty()) state.depends_on(RenderInputs::NonArticles);
  state.reads = conversion_reads_;
  return *conversion_table_;
}

const Renderer::Category& Renderer::category_named(const std::string& name, std::int64_t now) {
  constexpr std::size_t kMostRemembered = 20'000;
  if (const auto known = categories_.find(name); known != categories_.end()) return known->second;
  Category category;
  category.values = scripts_.for_one_page([&] {
    PageState state(site_, {kCategoryNamespace, name});
    pages_.begin_rendering();
    const PageSetting setting{.now = now};
    if (const PageCache::Page* page = pages_.read(state.title, state))
      render_inline(Expander(state, pages_, setting, scripts_, stand_ins_).expand_page(page->source.text),
                    state);
    category = {state.is_hidden_category, without_repeats(std::move(state.reads))};
  });
  if (categories_.size() >= kMostRemembered) categories_.clear();
  return categories_[name] = std::move(category);
}

}  // namespace wikicrawl::wikitext
