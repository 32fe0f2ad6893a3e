#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "base/strings.h"

namespace wikicrawl {

struct RepairReport {
  bool was_damaged = false;
  bool was_converted = false;  ///< It was sound, but written with another version of LMDB.
  bool has_lost_templates = false;
  std::string damaged_file;  ///< Where it is kept. Empty if the repaired store went elsewhere.

  std::uint64_t pages = 0;          ///< In the repaired store.
  std::uint64_t rebuilt_pages = 0;  ///< Those whose text, entries or URL record had to be made anew.
  Strings lost_pages;               ///< Their URLs, which are queued.
  Strings lost_originals;           ///< Of pages that keep their text, and are queued too.
  std::uint64_t lost_urls = 0;      ///< Records of URLs without a page, of which nothing is known any more.
  Strings notes;                    ///< On other losses, and what to do.
};

/// Builds a new store from every readable record of a damaged one, and checks it. It then takes the damaged
/// one's place, unless `target` names another. A sound store is left as it is.
RepairReport repair_store(const std::string& location, const std::string& target,
                          const std::function<void(const char* stage, std::uint64_t done)>& on_progress);

}  // namespace wikicrawl
