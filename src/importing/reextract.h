#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "store/store.h"

namespace wikicrawl {

struct ReextractProgress {
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  std::uint64_t changed = 0;
  std::uint64_t unreadable = 0;  ///< These keep what was extracted before.
  std::uint64_t damaged = 0;     ///< Those of them whose original is damaged.
  bool finished = false;
};

/// Extracts every stored page again from its stored original, with no request. Links that only the new
/// extraction finds are queued. After a stop or a kill, the next call goes on where this one was.
ReextractProgress reextract(Store& store, const std::atomic<bool>& stop,
                            const std::function<void(const ReextractProgress&)>& on_progress);

}  // namespace wikicrawl
