#include "ingest/stored_original.h"

#include "base/error.h"
#include "engines/wikis.h"

namespace wikicrawl {

Ingested process_original(Original original, const PageHead& old, const PagePipeline& pipeline,
                          const Wikis& wikis) {
  const bool needs_wiki = is_wikitext(original.body) || old.source == Provenance::Zim;
  const auto match = needs_wiki ? find_wiki(wikis, require_url(original.url)) : std::nullopt;
  if (needs_wiki && !match) fail("its wiki is unknown");
  Ingested ingested = pipeline.process({.url = original.url,
                                        .body = std::move(original.body),
                                        .provenance = old.source,
                                        .fetched_at = old.fetched_at,
                                        .revision = old.revision.value_or(0),
                                        .named_namespaces = {old.namespace_id},  // It was wanted once.
                                        .wiki = match ? match->wiki : nullptr,
                                        .title = match && (old.title.empty() || is_from_wikitext(old.source))
                                                     ? match->address.title
                                                     : old.title,
                                        .ids = std::move(original.ids)});
  const auto* failure = std::get_if<Failed>(&ingested.result);
  if (failure != nullptr && !failure->is_final && !failure->is_refusal) fail_damaged(failure->reason);
  if (ingested.with_page() == nullptr) return ingested;

  auto& page = std::get<PackedPage>(ingested.with_page()->content);
  page.original.clear();
  page.head.id = old.id;
  page.head.outside = old.outside;
  if (!old.url.empty()) {
    page.head.url = old.url;
    page.head.validators = old.validators;
  }
  return ingested;
}

}  // namespace wikicrawl
