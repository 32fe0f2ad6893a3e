#include "base/log.h"
#include "cli/commands/commands.h"
#include "frontier/review.h"

namespace wikicrawl::cli {
namespace {

int run_retry(const Arguments& arguments) {
  std::uint64_t queued = 0;
  open_store(store_location(arguments), Access::Write)->write([&](Transaction& transaction) {
    const FrontierRules no_rules;
    CrawlTransaction txn(transaction, no_rules);
    queued = retry(txn, UrlState::Failed) + retry(txn, UrlState::Missing) + retry_unreachable(txn) +
             (arguments.flag("gone") ? retry(txn, UrlState::Gone) : 0);
    txn.save();
  });
  log::info("queued {} again.{}", counted(queued, "page"), queued > 0 ? " Run 'wikicrawl --resume'." : "");
  return kExitDone;
}

}  // namespace

Command retry_command() {
  return {"retry",
          "Queue the given-up and missing pages again; --resume fetches them",
          {},
          {{"gone", "", "Also queue the dead links"}},
          {"wikicrawl retry && wikicrawl --resume"},
          run_retry};
}

}  // namespace wikicrawl::cli
