#pragma once

#include "wikitext/lua/data_table.h"

namespace wikicrawl::wikitext {

/// Pushes a new read-only proxy of the table, as mw.loadData gives it.
void push_read_only(lua_State* lua, DataTable& table);

}  // namespace wikicrawl::wikitext
