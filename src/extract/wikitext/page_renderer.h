#pragma once

#include <functional>
#include <memory>

#include "extract/dictionary/edition.h"
#include "extract/language_choice.h"
#include "extract/wikitext/stand_ins.h"
#include "wikitext/renderer.h"

namespace wikicrawl {

/// What one wiki's pages are rendered with.
struct RenderSource {
  std::unique_ptr<wikitext::PageSource> pages;  ///< If it is null, stand-ins take the place of all templates.
  std::int64_t now = 0;
  std::string only_lang{};  ///< A dictionary's other languages are left to the stand-ins.
  WikiSettings settings{};
  std::string variant{};
  std::function<bool()> is_stopped{};  ///< Asked while a worker renders a slow page. It may be empty.
};

struct WikitextPage {
  std::string_view text;
  std::string_view title;
  std::int64_t revision = 0;
  std::int64_t time = 0;
};

/// Renders one wiki's wikitext to HTML. For one thread at a time.
class PageRenderer {
 public:
  virtual ~PageRenderer() = default;
  /// Throws Error if the page passes a limit.
  virtual wikitext::RenderedPage render(const WikitextPage& page) = 0;
  /// Returns whether the data that a page has read is still the same.
  virtual bool are_unchanged(const DataReads& reads) = 0;
};

/// Renders in this process.
class LocalRenderer final : public PageRenderer {
 public:
  LocalRenderer(const Wiki& wiki, RenderSource source);
  wikitext::RenderedPage render(const WikitextPage& page) override;
  bool are_unchanged(const DataReads& reads) override { return renderer_.are_unchanged(reads); }

 private:
  const RenderSource source_;
  const LanguageChoice language_;
  const Edition* edition_;
  const EditionStandIns stand_ins_;
  wikitext::Renderer renderer_;
};

/// Throws a usage Error unless wikitext can be converted to the variant. `language` is empty if it is
/// unknown.
void require_convertible(const std::string& variant, const std::string& language);

/// Returns the wiki's edition. Null for an encyclopedia, whose templates of the same names mean other things.
const Edition* edition_of(const Wiki& wiki);

}  // namespace wikicrawl
