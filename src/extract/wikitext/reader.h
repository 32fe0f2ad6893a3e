#pragma once

#include <memory>

#include "extract/dictionary/edition.h"
#include "extract/language_choice.h"
#include "extract/wikitext/stand_ins.h"
#include "model/article.h"
#include "wikitext/renderer.h"

namespace wikicrawl {

/// What one wiki's pages are rendered with.
struct RenderSource {
  std::unique_ptr<wikitext::PageSource> pages;  ///< If it is null, stand-ins take the place of all templates.
  std::int64_t now = 0;
  std::string only_lang{};  ///< A dictionary's other languages are left to the stand-ins.
  WikiSettings settings{};
};

struct WikitextPage {
  std::string_view text;
  std::string_view title;
  std::int64_t revision = 0;
  std::int64_t time = 0;
};

/// Renders one wiki's wikitext to HTML, and reads that like any page. For one thread at a time.
class WikitextReader {
 public:
  explicit WikitextReader(const Wiki& wiki, RenderSource source = {});

  [[nodiscard]] const Wiki& wiki() const { return renderer_.site().wiki; }
  /// Throws Error if the page passes a limit.
  Article read(const WikitextPage& source);
  /// Its first step.
  wikitext::RenderedPage render(const WikitextPage& source);

 private:
  /// Such pages are not articles, but the store has them for templates to read.
  void add_conjugation_pages(const wikitext::PageSetting& setting, Article& article);

  const RenderSource source_;
  const LanguageChoice language_;
  const Edition* edition_;
  const EditionStandIns stand_ins_;
  wikitext::Renderer renderer_;
};

}  // namespace wikicrawl
