#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::testing {

/// A module whose function f calls Lua's and Scribunto's functions with odd arguments. Each byte of `choices`
/// decides one thing.
std::string generate_lua_module(std::string_view choices);

}  // namespace wikicrawl::testing
