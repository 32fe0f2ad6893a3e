#include "corpus/failures.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/json_writer.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/corpus_reader.h"
#include "exporting/records.h"

namespace wikicrawl::cli {
namespace {

int run_failures(const Arguments& arguments) {
  const CorpusReader corpus(arguments);
  const Snapshot& snapshot = *corpus.snapshot;
  Output output(output_path(arguments));
  Json all = Json::array();
  const Counters& counters = corpus.status.counters;
  std::vector<UrlRecord> records;
  for (const UrlId id : failed_urls(snapshot, true)) records.push_back(snapshot.url(id));
  std::ranges::sort(records, {}, [](const UrlRecord& record) {
    const int kind = record.state == UrlState::Failed ? 0 : record.state == UrlState::Gone ? 2 : 1;
    return std::pair(kind, std::string_view(record.url));
  });
  for (const UrlRecord& record : records) {
    if (arguments.flag("json")) {
      all.push(failure_json(failure_of(snapshot, record)));
    } else {
      output.write_line(fmt::format("{}\t{}\t{}\t{}", failure_of(snapshot, record).state, record.url,
                                    printable(record.reason), snapshot.linking_page(record)));
    }
  }
  if (arguments.flag("json")) output.write_line(all.compact());
  output.finish();
  log::info("{} given up, {} missing, {}", counted(counters.failed, "page"),
            with_commas(counters.missing_pages()), counted(counters.gone, "dead link"));
  return kExitDone;
}

}  // namespace

Command failures_command() {
  return {"failures",
          "List given-up pages, missing pages and dead links, each with the reason",
          {},
          {json_option(), output_option()},
          {"wikicrawl failures", "wikicrawl failures --json"},
          run_failures};
}

}  // namespace wikicrawl::cli
