#include "base/log.h"
#include "cli/commands/commands.h"
#include "wikicrawl/corpus.h"
#include "wikicrawl/json.h"
#include "wikicrawl/store.h"

namespace wikicrawl::cli {
namespace {

int run_failures(const Arguments& arguments) {
  const Corpus corpus(store_location(arguments));
  std::vector<Failure> failures = corpus.failures().failures;
  std::ranges::sort(failures, {}, [](const Failure& failure) {
    return std::pair(failure.state == "failed" ? 0
                     : failure.state == "gone" ? 2
                                               : 1,
                     std::string_view(failure.url));
  });
  print(arguments, [&](Output& output) {
    Strings objects;
    for (const Failure& failure : failures) {
      if (arguments.flag("json")) {
        objects.push_back(to_json(failure));
      } else {
        output.write_line(fmt::format("{}\t{}\t{}\t{}", failure.state, failure.url, printable(failure.reason),
                                      failure.linked_from));
      }
    }
    if (arguments.flag("json")) output.write_line("[" + join(objects, ",") + "]");
  });
  const CorpusStatus status = corpus.status();
  log::info("{} given up, {} missing, {}", counted(status.given_up, "page"), with_commas(status.missing),
            counted(status.gone, "dead link"));
  return kExitDone;
}

int run_retry(const Arguments& arguments) {
  const std::uint64_t queued = retry_failures(store_location(arguments), arguments.flag("gone"));
  log::info("queued {} again.{}", counted(queued, "page"), queued > 0 ? " Run 'wikicrawl --resume'." : "");
  return kExitDone;
}

}  // namespace

Command failures_command() {
  return {"failures",
          "List given-up pages, missing pages and dead links, each with the reason",
          {},
          {json_flag(), output_flag()},
          {"wikicrawl failures", "wikicrawl failures --json"},
          run_failures};
}

Command retry_command() {
  return {"retry",
          "Queue the given-up and missing pages again; --resume fetches them",
          {},
          {{"gone", "", "Also queue the dead links"}},
          {"wikicrawl retry && wikicrawl --resume"},
          run_retry};
}

}  // namespace wikicrawl::cli
