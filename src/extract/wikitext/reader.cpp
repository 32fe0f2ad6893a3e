#include "extract/wikitext/reader.h"

#include "base/error.h"
#include "engines/engines.h"
#include "engines/mediawiki/titles.h"
#include "extract/extractor.h"
#include "extract/wikitext/blocks.h"
#include "extract/wikitext/inline.h"
#include "text/unicode.h"

namespace wikicrawl {

Article read_wikitext(std::string_view wikitext, const std::string& title, const Wiki& wiki) {
  if (!is_valid_utf8(wikitext)) fail("the wikitext is not UTF-8");
  // An encyclopedia has templates of the same names, which mean other things.
  const Edition* edition = wiki.is_wiktionary ? Edition::of_language(wiki.language) : nullptr;
  InlineWikitext rendered = render_inline(wikitext, title, wiki, edition);
  const html::Document document(render_blocks(rendered.text));

  Article article;
  PageContent& page = article.page;
  page.url = mediawiki::url_of(wiki.layout, title);
  page.title = printable(title);
  page.lang = wiki.language;
  page.namespace_id = mediawiki::namespace_of(wiki, title);
  page.categories = std::move(rendered.categories);
  article.linked_titles = std::move(rendered.linked_titles);
  page.licence = wiki.licence;
  page.source = Provenance::Dump;
  read_content(document.root(), mediawiki_engine(), article);
  return article;
}

}  // namespace wikicrawl
