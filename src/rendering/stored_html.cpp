#include "rendering/stored_html.h"

#include "base/error.h"
#include "engines/engines.h"
#include "engines/wikis.h"
#include "html/encoding.h"

namespace wikicrawl {

StoredHtml::StoredHtml(const Snapshot& snapshot)
    : wikis_(snapshot.crawl().wikis),
      shared_{.snapshot = {&snapshot, [](const Snapshot* /*borrowed*/) {}}},
      readers_([this](const Wiki& wiki) { return make_stored_reader(shared_, wiki); }) {}

PageHtml StoredHtml::read(const PageHead& head, Original original) {
  if (original.is_lost()) fail("its original is lost");
  const Url url = require_url(original.url);
  if (auto* source = std::get_if<Wikitext>(&original.body)) {
    const auto match = find_wiki(wikis_, url);
    if (!match) fail("its wiki is unknown");
    wikitext::RenderedPage rendered = readers_.use(*match->wiki, [&](WikitextReader& reader) {
      return reader.render(
          {source->text, match->address.title, head.revision.value_or(0), head.fetched_at.value_or(0)});
    });
    PageHtml page{nullptr, &mediawiki_engine(), std::move(source->text), rendered.is_disambiguation};
    page.document = std::make_unique<html::Document>(std::move(rendered.html));
    return page;
  }
  Inflated body = decoded_bytes(original.body);
  if (body.status != Inflated::Status::Ok) fail("its original cannot be unpacked");
  auto document = std::make_unique<html::Document>(
      html::to_utf8_html(std::move(body.bytes), content_type_of(original.body)));
  const SiteEngine* engine =
      head.source == Provenance::Zim ? &mediawiki_engine() : read_page_facts(*document, url, "").engine;
  return {std::move(document), engine};
}

}  // namespace wikicrawl
