#pragma once

#include <cstdint>
#include <string_view>

namespace wikicrawl::wikitext {

enum class CodeChange : std::uint8_t {
  None,   ///< Only comments and spaces differ, and all code is on the same lines.
  Moved,  ///< Only comments, spaces and line breaks differ.
  Edited,
};

/// Compares two versions of a Lua module without running or compiling them.
CodeChange compare_code(std::string_view old_source, std::string_view new_source);

}  // namespace wikicrawl::wikitext
