#pragma once

#include <cstdint>

namespace wikicrawl {

/// Raise it with every change that gives another result for some page.
inline constexpr std::uint32_t kExtractorVersion = 2;

}  // namespace wikicrawl
