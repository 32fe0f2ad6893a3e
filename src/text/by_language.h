#pragma once

#include <string>

#include "base/strings.h"

namespace wikicrawl {

/// One breaker for each language tag. Bounded, as each holds ICU buffers and a site can invent any number of
/// tags.
template <typename Breaker>
class ByLanguage {
 public:
  /// Valid until the next call. `more` are further arguments for a new one.
  template <typename... More>
  Breaker& get(const std::string& tag, const More&... more) {
    constexpr std::size_t kMost = 2048;
    if (breakers_.size() == kMost) breakers_.clear();
    return breakers_.try_emplace(tag, tag, more...).first->second;
  }

 private:
  StringMap<Breaker> breakers_;
};

}  // namespace wikicrawl
