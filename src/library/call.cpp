#include "library/call.h"

#include "corpus/status.h"

namespace wikicrawl {

Strings Call::warnings() const {
  const std::scoped_lock lock(mutex_);
  return warnings_;
}

void Call::warn(const std::string& message) {
  constexpr std::size_t kMostKept = 1000;
  {
    const std::scoped_lock lock(mutex_);
    if (warnings_.size() < kMostKept) warnings_.push_back(message);
  }
  observer_.warning ? observer_.warning(message) : log::print(log::Level::Warning, message);
}

CorpusStatus status_of(const std::string& store) {
  if (!store_exists(store)) return {};
  const auto opened = open_store(store, Access::Read);
  return to_public(read_status(*opened, *opened->snapshot()));
}

}  // namespace wikicrawl
