#include "library/call.h"

#include "base/error.h"
#include "corpus/status.h"

namespace wikicrawl {

Strings Call::warnings() const {
  const std::scoped_lock lock(mutex_);
  return warnings_;
}

void Call::throw_if_stopped() const {
  if (should_stop()) fail_stopped();
}

void Call::watch(Snapshot& snapshot) const {
  snapshot.set_watcher([this, total = snapshot.page_count()](std::uint64_t done) {
    throw_if_stopped();
    const std::uint64_t known = done <= total ? total : 0;  // --counts-from reads another store.
    report({Progress::Stage::Reading, done, known, "reading: " + counted(done, "page")});
  });
}

void Call::warn_if_incomplete(const CorpusStatus& status) const {
  if (status.complete) return;
  warn(printable(without_passwords("the corpus is " + status.verdict)),
       observer_.incomplete ? observer_.incomplete : observer_.warning);
}

void Call::warn(const std::string& message, const log::WarningHandler& receive) const {
  constexpr std::size_t kMostKept = 1000;
  {
    const std::scoped_lock lock(mutex_);
    if (warnings_.size() < kMostKept) warnings_.push_back(message);
  }
  receive ? receive(message) : log::print(log::Level::Warning, message);
}

CorpusStatus status_of(const std::string& store) {
  if (!store_exists(store)) return {};
  const auto opened = open_store(store, Access::Read);
  return to_public(read_status(*opened, *opened->snapshot()));
}

}  // namespace wikicrawl
