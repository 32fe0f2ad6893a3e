#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "store/store.h"

namespace wikicrawl {

struct CheckHooks {
  std::function<void(const std::string& damage)> on_damage;
  /// What is read next, such as "the pages", and how many of those are done.
  std::function<void(const char* part, std::uint64_t done)> on_progress;
};

/// Reads every record, and compares the records with their checksums, each other and the counters.
void check_store(const Snapshot& snapshot, const CheckHooks& hooks);

/// Checks the store up to the first finding, which it returns. Empty if the store is sound.
std::string first_damage(const Snapshot& snapshot);

}  // namespace wikicrawl
