#include "views/old_pages.h"

#include "base/log.h"
#include "ingest/stored_original.h"
#include "store/record_format.h"

namespace wikicrawl {

OldPages::OldPages(const Snapshot& snapshot)
    : crawl_(snapshot.crawl()),
      shared_{.snapshot = {&snapshot, [](const Snapshot* /*borrowed*/) {}}},
      pipeline_(for_stored_pages(crawl_.settings),
                [this](const Wiki& wiki) { return make_stored_reader(shared_, wiki); }) {}

std::optional<Article> OldPages::extract(const PageHead& head, std::string_view packed_original) const {
  Original original = unpack_original(packed_original);
  Ingested ingested =
      original.is_lost() ? Ingested{} : process_original(std::move(original), head, pipeline_, crawl_.wikis);
  if (const Fetched* fetched = ingested.with_page())
    return unpack_text(fetched->page()->head, fetched->page()->text, Blocks::With);
  log::warn("{} is read without its structure, as its original cannot be extracted", head.url);
  return std::nullopt;
}

}  // namespace wikicrawl
