// The part of Ledger that goes over settled URLs again.
#include "frontier/ledger.h"

namespace wikicrawl {

void Ledger::reconsider(const std::function<bool(const UrlRecord&)>& select) {
  transaction_.for_each_in_state(UrlState::Skipped, [&](const UrlRecord& before) {
    if (!select(before)) return;
    const Decision decision = judge(before);
    if (before.answered && (!decision.accepted() || decision.links_only)) return;
    UrlRecord after = before;
    place(after, decision);
    if (after.skip != before.skip || after.reason != before.reason) write(&before, after);
  });
}

void Ledger::reorder_queue() {
  transaction_.for_each_in_state(UrlState::Queued, [&](const UrlRecord& before) {
    if (before.listing != ListingKind::None || before.conditional) return;
    UrlRecord after = before;
    after.preferred = judge(before).preferred;
    if (after.preferred != before.preferred) write(&before, after);
  });
}

std::uint64_t Ledger::retry_unreachable() {
  std::uint64_t count = 0;
  transaction_.for_each_in_state(UrlState::Skipped, [&](const UrlRecord& record) {
    if (record.skip != SkipReason::Unreachable) return;
    requeue(record);
    ++count;
  });
  return count;
}

std::uint64_t Ledger::retry(UrlState state) {
  const std::vector<UrlId> ids = transaction_.urls_in_state(state);
  if (ids.empty()) return 0;
  // The redirect that led to such a page may have been the fault, as one to a maintenance page is.
  std::vector<UrlId> sources = transaction_.urls_in_state(UrlState::Redirect);
  std::erase_if(sources, [&](UrlId id) { return transaction_.resolve_redirects(id).state != state; });
  for (const UrlId id : sources) requeue(transaction_.url(id));
  for (const UrlId id : ids) requeue(transaction_.url(id));
  return ids.size() + sources.size();
}

}  // namespace wikicrawl
