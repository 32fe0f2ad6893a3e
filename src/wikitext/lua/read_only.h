#pragma once

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {

/// Replaces the table on top of the stack by a read-only proxy, which belongs to the current Invocation. So
/// no module can leave a trace in data that is kept for later pages. Any other value stays.
void wrap_read_only(lua_State* lua);

/// Returns why the value on top of the stack cannot be such data, or null.
const char* why_not_data(lua_State* lua);

}  // namespace wikicrawl::wikitext
