#pragma once

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {

// A key order lets `next` go through a table without looking at its slots. Keys are only ever appended to it,
// so a traversal survives the start of another one.

/// Pushes an order with no key yet.
void push_key_order(lua_State* lua);
/// Does what `next` does. The stack holds the table, the key and the table's order.
int next_in_order(lua_State* lua);

}  // namespace wikicrawl::wikitext
