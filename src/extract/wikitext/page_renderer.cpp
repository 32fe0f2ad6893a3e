#include "extract/wikitext/page_renderer.h"

#include "base/error.h"
#include "extract/wikitext/language_sections.h"
#include "text/unicode.h"
#include "wikitext/variants/script_converter.h"

namespace wikicrawl {

void require_convertible(const std::string& variant, const std::string& language) {
  if (variant.empty()) return;
  const Strings known = wikitext::convertible_variants(before(language, "-"));
  if (has(known, variant) && wikitext::ScriptConverter::to(variant) != nullptr) return;
  fail_usage(fmt::format("wikitext{} cannot be converted to --variant {}",
                         language.empty() ? "" : " in the language " + language, variant),
             fmt::format("Give {}a crawl with --fetch html, in which the wiki converts it.",
                         known.empty() ? "it to " : join(known, ", ") + ", or start "));
}

const Edition* edition_of(const Wiki& wiki) {
  return wiki.is_wiktionary ? Edition::of_wiktionary(wiki.language) : nullptr;
}

LocalRenderer::LocalRenderer(const Wiki& wiki, RenderSource source)
    : source_(std::move(source)),
      language_(source_.only_lang),
      edition_(edition_of(wiki)),
      stand_ins_(edition_),
      renderer_(wiki, source_.settings, source_.variant, source_.pages.get(), stand_ins_) {
  require_convertible(source_.variant, wiki.language);
}

wikitext::RenderedPage LocalRenderer::render(const WikitextPage& page) {
  if (!is_valid_utf8(page.text)) fail_input("the wikitext is not UTF-8");
  wikitext::PageSetting setting{source_.now, page.revision, page.time};
  if (edition_ != nullptr && !language_.is_any())
    setting.unrendered_parts = sections_in_other_languages(page.text, *edition_, language_);
  return renderer_.render(page.title, page.text, setting);
}

}  // namespace wikicrawl
