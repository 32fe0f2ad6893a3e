#include "cli/corpus_reader.h"

#include "base/log.h"
#include "corpus/page_selection.h"

namespace wikicrawl::cli {

CorpusReader::CorpusReader(const Arguments& arguments)
    : store(open_store(store_location(arguments), Access::Read)),
      snapshot(store->snapshot()),
      status(read_status(*store, *snapshot)) {
  choose_pages(arguments);
}

void CorpusReader::choose_pages(const Arguments& arguments) const {
  select_pages(*snapshot, arguments.flag("outside"), arguments.list("site").value_or(Strings{}));
}

void CorpusReader::warn_if_incomplete() const {
  if (!status.is_complete()) log::warn("the corpus is incomplete: {}", status.why_incomplete);
}

}  // namespace wikicrawl::cli
