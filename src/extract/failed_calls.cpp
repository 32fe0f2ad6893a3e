#include "extract/failed_calls.h"

#include "engines/mediawiki/titles.h"
#include "wikitext/site_config.h"

namespace wikicrawl {

bool is_failed_call(const html::Node& element, std::string_view language) {
  if (!element.is(html::Tag::A)) return element.has_class("scribunto-error");
  if (!element.has_class("new")) return false;
  const std::string text = element.text();
  return contains(text, ":") &&
         mediawiki::namespace_of({.language = std::string(language)}, text) == wikitext::kTemplateNamespace;
}

}  // namespace wikicrawl
