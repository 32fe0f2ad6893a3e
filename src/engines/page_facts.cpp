#include "engines/page_facts.h"

#include "engines/edit_time.h"
#include "engines/engines.h"
#include "text/languages.h"

namespace wikicrawl {

namespace {

/// `content` is like "0; url='/new'". A long delay is a reload or a logout, and no redirect.
std::optional<Url> refresh_target(std::string_view content, const Url& base) {
  constexpr double kLongestDelay = 15;
  const std::size_t end = std::min(content.find_first_of(";,"), content.size());
  std::string_view target = trim(content.substr(std::min(end + 1, content.size())));
  if (equals_ignoring_case(trim(before(target, "=")), "url")) target = trim(after(target, "="));
  if (target.starts_with('"') || target.starts_with('\''))
    target = before(target.substr(1), target.substr(0, 1));
  const auto delay = parse_number(trim(content.substr(0, end)));
  return delay && *delay <= kLongestDelay && !target.empty() ? base.resolve(target) : std::nullopt;
}

}  // namespace

PageFacts read_page_facts(const html::Document& document, const Url& url, std::string_view agent) {
  const PageMetadata metadata(document.root(), agent);
  PageFacts facts;
  facts.base = url.resolve(metadata.base_href).value_or(url);
  if (metadata.title != nullptr) facts.html_title = metadata.title->text();
  facts.description = or_else(metadata.meta("description"), metadata.meta("og:description"));
  facts.language = normalise_language_tag(
      or_else(metadata.language, std::string(before(metadata.meta("content-language"), ","))));
  std::string licence = or_else(metadata.link("license"), metadata.link("copyright"));
  if (licence.empty() && metadata.licence_anchor != nullptr)
    licence = metadata.licence_anchor->attribute("href");
  if (const auto resolved = url.resolve(licence); resolved && !licence.empty())
    facts.licence = resolved->str();
  facts.edited_at = declared_edit_time(metadata);
  facts.directives = metadata.directives;
  facts.refresh_target = refresh_target(metadata.meta("refresh"), facts.base);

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
