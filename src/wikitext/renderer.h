#pragma once

#include "wikitext/lua/lua_runner.h"
#include "wikitext/variants/replacements.h"

namespace wikicrawl::wikitext {

/// See PageSource::is_unknown().
struct UnknownPage {
  std::string title;
  int namespace_id = 0;
};

struct RenderedPage {
  std::string html;
  Strings categories;     ///< Without the hidden ones.
  Strings linked_titles;  ///< Of articles; sorted, and each once.
  std::vector<RenderProblem> problems;
  RenderInputs inputs = RenderInputs::Nothing;
  std::vector<InputHash> reads;  ///< Sorted.
  bool is_disambiguation = false;
  bool is_degraded = false;
  bool lacks_shared_data = false;  ///< It has asked Wikidata or Commons.
  std::vector<UnknownPage> unknown_pages{};
  std::string title{};  ///< In the variant, or empty if it is not converted.
  DataReads data_reads{};
};

/// Turns one wiki's wikitext into HTML. For one thread; it keeps what it has read, but a page's result never
/// depends on the pages before it.
class Renderer {
 public:
  /// Makes a renderer for one wiki. With a null `source`, every template is left to the stand-ins. Both must
  /// outlive it. `variant` may be empty.
  Renderer(Wiki wiki, const WikiSettings& settings, std::string variant, const PageSource* source,
           const StandIns& stand_ins);

  RenderedPage render(std::string_view title, std::string_view text, const PageSetting& setting);
  /// Returns whether the data that a page has read is still the same.
  bool are_unchanged(const DataReads& reads);

 private:
  struct Category {
    bool is_hidden = false;  ///< Its page says __HIDDENCAT__, which a template mostly does for it.
    std::vector<InputHash> reads;
    ValuesRead values{};
  };

  /// Returns the category with this name, valid until the next call.
  const Category& category_named(const std::string& name, std::int64_t now);

  /// Also notes in `state` that the page depends on it.
  const Replacements& conversion_table(PageState& state);

  const SiteConfig site_;
  const std::string variant_;
  const PageSource* source_;
  const StandIns& stand_ins_;
  PageCache pages_;
  LuaRunner scripts_;
  StringMap<Category> categories_;
  std::optional<Replacements> conversion_table_;
  std::vector<InputHash> conversion_reads_;
};

}  // namespace wikicrawl::wikitext
