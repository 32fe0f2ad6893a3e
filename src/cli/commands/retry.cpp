#include "base/log.h"
#include "cli/commands/commands.h"
#include "frontier/ledger.h"

namespace wikicrawl::cli {
namespace {

int run(const Arguments& arguments) {
  std::uint64_t queued = 0;
  open_store(store_location(arguments), Access::Write)->write([&](Transaction& transaction) {
    const LedgerRules no_rules;
    Ledger ledger(transaction, no_rules);
    queued = ledger.retry(UrlState::Failed) + ledger.retry_unreachable() +
             (arguments.flag("gone") ? ledger.retry(UrlState::Gone) : 0);
    ledger.save();
  });
  log::info("queued {} again.{}", counted(queued, "page"), queued > 0 ? " Run 'wikicrawl --resume'." : "");
  return kExitDone;
}

}  // namespace

Command retry_command() {
  return {"retry",
          "Queue the given-up pages again; --resume fetches them",
          {},
          {{"gone", "", "The dead links too"}},
          {"wikicrawl retry && wikicrawl --resume"},
          run};
}

}  // namespace wikicrawl::cli
