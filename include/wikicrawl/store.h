#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "wikicrawl/error.h"
#include "wikicrawl/observer.h"

namespace wikicrawl {

// These calls look after a store, which is a folder or a URI that starts with postgresql://.

WIKICRAWL_API bool store_exists(const std::string& location);

/// Queues the given-up and missing pages again, and with `gone` the dead links too. Returns their number.
WIKICRAWL_API std::uint64_t retry_failures(const std::string& store, bool gone = false);

/// Reads the whole store, and passes each damaged place to `on_damage`. Throws an Error of the kind Damaged
/// at the end if there was any.
WIKICRAWL_API void check_store(const std::string& store,
                               const std::function<void(const std::string&)>& on_damage = {},
                               const Observer& observer = {});

struct RepairReport {
  bool was_damaged = false;
  bool was_converted = false;  ///< It was sound, but written with another version of LMDB.
  bool has_lost_templates = false;
  std::string damaged_file;  ///< Where it is kept. Empty if the repaired store went elsewhere.

  std::uint64_t pages = 0;                  ///< In the repaired store.
  std::uint64_t rebuilt_pages = 0;          ///< Those whose text, entries or URL record had to be made anew.
  std::vector<std::string> lost_pages;      ///< Their URLs, which are queued.
  std::vector<std::string> lost_originals;  ///< Of pages that keep their text, and are queued too.
  std::uint64_t lost_urls = 0;     ///< Records of URLs without a page, of which nothing is known any more.
  std::vector<std::string> notes;  ///< On other losses, and what to do.
  bool stopped = false;            ///< The observer has stopped the rendering that follows the repair.
};

/// Rebuilds a damaged store from its readable records, and queues what is lost. The new store takes the
/// damaged one's place, unless `new_store` names another. A sound store is left as it is.
WIKICRAWL_API RepairReport repair_store(const std::string& store, const std::string& new_store = {},
                                        const Observer& observer = {});

// Both copy one snapshot to where no store is yet, check the copy, and return its bytes.

/// Copies a store with its queue, also between a folder and PostgreSQL.
WIKICRAWL_API std::uint64_t copy_store(const std::string& from, const std::string& to,
                                       const Observer& observer = {});
/// Copies a store into a new folder, without its unused space.
WIKICRAWL_API std::uint64_t back_up_store(const std::string& store, const std::string& folder);

/// A store's size in bytes.
struct Sizes {
  std::uint64_t before = 0;
  std::uint64_t after = 0;
};

/// Gives the store's unused space back to the disk. Nobody else may have it open.
WIKICRAWL_API Sizes compact_store(const std::string& store);

/// Returns whether a crawl with a login has filled the store. One on PostgreSQL that cannot be read counts as
/// private.
WIKICRAWL_API bool is_private_store(const std::string& location);

/// Scope guard that keeps each file that the process makes from being more open than a store. It narrows the
/// process's umask meanwhile, as each of the library's calls does for its own files.
class WIKICRAWL_API KeepPrivate {
 public:
  /// Starts to keep new files as private as the store. With `may_be_damaged`, it does not open the store, and
  /// goes only by the permissions of its files.
  explicit KeepPrivate(const std::string& store, bool may_be_damaged = false);
  KeepPrivate(const KeepPrivate&) = delete;
  KeepPrivate& operator=(const KeepPrivate&) = delete;
  ~KeepPrivate();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wikicrawl
