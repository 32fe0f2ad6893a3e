#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace wikicrawl {

/// Sets `value` to the enumerator whose place in `names` has `name`. False if none has.
template <typename Enum, std::size_t kSize>
bool find_enumerator(const std::array<std::string_view, kSize>& names, std::string_view name, Enum& value) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) value = static_cast<Enum>(found - names.begin());
  return found != names.end();
}

}  // namespace wikicrawl
