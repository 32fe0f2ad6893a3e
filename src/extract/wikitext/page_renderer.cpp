#include "extract/wikitext/page_renderer.h"

#include "base/error.h"
#include "extract/wikitext/language_sections.h"
#include "text/unicode.h"

namespace wikicrawl {

const Edition* edition_of(const Wiki& wiki) {
  return wiki.is_wiktionary ? Edition::of_wiktionary(wiki.language) : nullptr;
}

LocalRenderer::LocalRenderer(const Wiki& wiki, RenderSource source)
    : source_(std::move(source)),
      language_(source_.only_lang),
      edition_(edition_of(wiki)),
      stand_ins_(edition_),
      renderer_(wiki, source_.settings, source_.pages.get(), stand_ins_) {}

wikitext::RenderedPage LocalRenderer::render(const WikitextPage& page) {
  if (!is_valid_utf8(page.text)) fail("the wikitext is not UTF-8");
  wikitext::PageSetting setting{source_.now, page.revision, page.time};
  if (edition_ != nullptr && !language_.is_any())
    setting.unrendered_parts = sections_in_other_languages(page.text, *edition_, language_);
  return renderer_.render(page.title, page.text, setting);
}

}  // namespace wikicrawl
