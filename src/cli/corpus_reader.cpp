#include "cli/corpus_reader.h"

#include "corpus/page_selection.h"
#include "corpus/store_filters.h"

namespace wikicrawl::cli {

CorpusReader::CorpusReader(const Arguments& arguments)
    : store(open_store(store_location(arguments), Access::Read)),
      snapshot(store->snapshot()),
      status(read_status(*store, *snapshot, arguments.percent("max-degraded-percent"))) {
  choose_pages(arguments);
}

void CorpusReader::choose_pages(const Arguments& arguments) const {
  require_language_in_store(status.crawl.settings, arguments.text("lang").value_or(""));
  select_pages(*snapshot, arguments.flag("outside"), arguments.list("site").value_or(Strings{}));
}

void CorpusReader::warn_if_incomplete() const { wikicrawl::warn_if_incomplete(status); }

}  // namespace wikicrawl::cli
