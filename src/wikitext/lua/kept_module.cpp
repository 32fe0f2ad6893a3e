#include "wikitext/lua/kept_module.h"

#include <algorithm>

namespace wikicrawl::wikitext {

layout::Value Place::read(lua_State* lua) const {
  if (kind == Kind::Upvalue) return *static_cast<layout::Value*>(object);
  auto* table = static_cast<layout::Table*>(object);
  if (kind == Kind::Metatable) return layout::value_of(table->metatable);
  if (key.type == LUA_TSTRING) {  // The commonest case is worth doing without the stack.
    const layout::Node* node = &table->nodes()[key.as<layout::String>()->hash & (table->nodes().size() - 1)];
    while (node != nullptr && (node->key.type != LUA_TSTRING || node->key.object != key.object))
      node = node->next;
    return node != nullptr ? node->value : layout::Value{};
  }
  layout::push(lua, layout::value_of(table));
  layout::push(lua, key);
  lua_rawget(lua, -2);
  const layout::Value value = layout::pop(lua);
  layout::pop(lua);
  return value;
}

void Place::write(lua_State* lua, const layout::Value& value) const {
  auto* table = static_cast<layout::Table*>(object);
  if (kind == Kind::Upvalue) {
    *static_cast<layout::Value*>(object) = value;
  } else if (kind == Kind::Metatable) {
    table->metatable = value.is_nil() ? nullptr : value.as<layout::Table>();
  } else {
    for (const layout::Value& argument : {layout::value_of(table), key, value}) layout::push(lua, argument);
    lua_rawset(lua, -3);
    layout::pop(lua);
  }
}

TableCopy::TableCopy(const layout::Table& table)
    : metatable_(table.metatable),
      array_(table.array().begin(), table.array().end()),
      nodes_(table.nodes().begin(), table.nodes().end()) {}

bool TableCopy::equals(const layout::Table& table) const {
  return table.metatable == metatable_ && std::ranges::equal(table.array(), array_) &&
         std::ranges::equal(table.nodes(), nodes_, [](const layout::Node& left, const layout::Node& right) {
           return left.value == right.value && left.key == right.key;
         });
}

}  // namespace wikicrawl::wikitext
