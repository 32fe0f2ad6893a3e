#pragma once

#include <vector>

#include "base/hash.h"
#include "model/records.h"

namespace wikicrawl {

/// A cache in front of the visited set. A URL's id never changes and its depth only decreases, so a committed
/// entry never needs invalidating.
class SeenUrls {
 public:
  /// Calls `discover` unless the URL is known to have been discovered at this depth or less.
  template <typename Discover>
  UrlId id_of(std::string_view url, Depth depth, const Discover& discover) {
    const Hash128 hash = hash128(url);
    Slot& slot = slots_[hash.low % kSlots];
    if (!slot.holds(hash, depth)) slot = {hash, discover(), depth};
    return slot.id;
  }

  [[nodiscard]] bool knows(std::string_view url, Depth depth) const {
    const Hash128 hash = hash128(url);
    return slots_[hash.low % kSlots].holds(hash, depth);
  }

  void clear() { slots_.assign(kSlots, {}); }

 private:
  static constexpr std::size_t kSlots = 1 << 16;

  struct Slot {
    Hash128 hash;
    UrlId id = 0;
    Depth depth;

    [[nodiscard]] bool holds(Hash128 wanted, Depth at_depth) const {
      return id != 0 && hash == wanted && depth <= at_depth;
    }
  };

  std::vector<Slot> slots_{kSlots};
};

}  // namespace wikicrawl
