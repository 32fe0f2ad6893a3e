#pragma once

#include <cstdint>

namespace wikicrawl {

/// Raise it with every change that alters the output for some page. test_extractor_version.py checks that.
inline constexpr std::uint32_t kExtractorVersion = 10;
/// The first that stored a page's blocks and ids.
inline constexpr std::uint32_t kFirstVersionWithBlocks = 10;

}  // namespace wikicrawl
