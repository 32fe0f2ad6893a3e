#pragma once

#include <cstdint>

namespace wikicrawl {

/// Raise it with every change that alters the output for some page. test_extractor_version.py checks that.
inline constexpr std::uint32_t kExtractorVersion = 9;

}  // namespace wikicrawl
