#include "engines/page_facts.h"

#include "engines/engines.h"
#include "text/languages.h"

namespace wikicrawl {

PageFacts read_page_facts(const html::Document& document, const Url& url, std::string_view agent) {
  const PageMetadata metadata(document.root(), agent);
  PageFacts facts;
  facts.base = url.resolve(metadata.base_href).value_or(url);
  if (metadata.title != nullptr) facts.html_title = metadata.title->text();
  facts.description = or_else(metadata.meta("description"), metadata.meta("og:description"));
  facts.language = normalise_language_tag(
      or_else(metadata.language, std::string(before(metadata.meta("content-language"), ","))));
  const std::string licence = or_else(metadata.link("license"), metadata.link("copyright"));
  if (const auto resolved = url.resolve(licence); resolved && !licence.empty())
    facts.licence = resolved->str();
  facts.directives = metadata.directives;

  facts.engine = &generic_engine();
  for (const WikiEngine* engine : wiki_engines()) {
    if (!engine->detect(metadata)) continue;
    facts.engine = engine;
    facts.is_wiki_page = true;
    engine->add_facts(metadata, url, facts);
    break;
  }
  return facts;
}

}  // namespace wikicrawl
