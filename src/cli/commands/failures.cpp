#include <fmt/core.h>

#include "base/files.h"
#include "base/json_writer.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/corpus_reader.h"
#include "exporting/records.h"

namespace wikicrawl::cli {
namespace {

int run(const Arguments& arguments) {
  const CorpusReader corpus(arguments);
  const Snapshot& snapshot = *corpus.snapshot;
  Output output(output_path(arguments));
  Json all = Json::array();
  for (const UrlState state : {UrlState::Failed, UrlState::Gone}) {
    std::vector<UrlRecord> records;
    for (const UrlId id : snapshot.urls_in_state(state)) records.push_back(snapshot.url(id));
    std::ranges::sort(records, {}, &UrlRecord::url);
    for (const UrlRecord& record : records) {
      if (arguments.flag("json")) {
        all.push(failure_json(snapshot, record));
      } else {
        output.write_line(fmt::format("{}\t{}\t{}\t{}", state == UrlState::Failed ? "failed" : "gone",
                                      record.url, printable(record.reason), snapshot.linking_page(record)));
      }
    }
  }
  if (arguments.flag("json")) output.write_line(all.compact());
  output.finish();
  const Counters& counters = corpus.status.counters;
  log::info("{} given up, {}", counted(counters.failed, "page"), counted(counters.gone, "dead link"));
  return kExitDone;
}

}  // namespace

Command failures_command() {
  return {"failures",
          "List given-up pages and dead links, each with the reason and a page that links there",
          {},
          {json_option(), output_option()},
          {"wikicrawl failures", "wikicrawl failures --json"},
          run};
}

}  // namespace wikicrawl::cli
