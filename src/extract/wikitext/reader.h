#pragma once

#include <memory>

#include "extract/wikitext/page_renderer.h"
#include "model/article.h"

namespace wikicrawl {

/// Renders one wiki's wikitext to HTML, and reads that like any page. For one thread at a time.
class WikitextReader {
 public:
  WikitextReader(Wiki wiki, const std::string& only_lang, std::unique_ptr<PageRenderer> renderer);
  /// Makes a reader that renders in this process.
  explicit WikitextReader(const Wiki& wiki, RenderSource source = {});

  [[nodiscard]] const Wiki& wiki() const { return wiki_; }

  /// Throws Error if the page passes a limit.
  Article read(const WikitextPage& source);
  /// Only renders the page.
  wikitext::RenderedPage render(const WikitextPage& source) { return renderer_->render(source); }
  bool are_unchanged(const DataReads& reads) { return renderer_->are_unchanged(reads); }

 private:
  /// Adds the forms of the entries' conjugation pages. Those are not articles, but the store has them for
  /// templates to read.
  void add_conjugation_pages(const WikitextPage& source, Article& article);

  const Wiki wiki_;
  const LanguageChoice language_;
  const Edition* edition_ = edition_of(wiki_);
  const std::unique_ptr<PageRenderer> renderer_;
};

}  // namespace wikicrawl
