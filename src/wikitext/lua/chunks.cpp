#include "wikitext/lua/chunks.h"

#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

std::string bytecode_of_top(lua_State* lua) {
  std::string bytecode;
  const lua_Writer append = [](lua_State* /*lua*/, const void* bytes, std::size_t size, void* out) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
    return 0;
  };
  lua_dump(lua, append, &bytecode);
  return bytecode;
}

}  // namespace

void Chunks::push(lua_State* lua, const std::string& name, std::string_view source) {
  Chunk& chunk = chunks_[name];
  if (!chunk.function.is_nil()) return layout::push(lua, chunk.function);
  if (source.starts_with(LUA_SIGNATURE[0])) chunk.error = name + " is not Lua source";
  if (!chunk.error.empty()) luaL_error(lua, "%s", chunk.error.c_str());

  const Sandbox& sandbox = Sandbox::of(lua);
  if (luaL_loadbuffer(lua, source.empty() ? "" : source.begin(), source.size(), ("=" + name).c_str()) != 0) {
    // Deep in a call, the parser itself may run out of levels.
    if (!sandbox.is_aborted() && !contains(text_argument(lua, -1), "too many syntax levels"))
      chunk.error = text_argument(lua, -1);
    lua_error(lua);
  }
  if (sandbox.keeper) {
    // Most data modules are compiled only once.
    if (++chunk.compilations == 2) wanted_.push_back({&chunk, bytecode_of_top(lua)});
    return;
  }
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, name.c_str());
  chunk.function = layout::value_at(lua, -1);
  source_bytes_ += source.size();
}

void Chunks::keep_wanted(lua_State* lua) {
  for (const auto& [chunk, bytecode] : std::exchange(wanted_, {})) {
    if (luaL_loadbuffer(lua, bytecode.data(), bytecode.size(), "") != 0) lua_error(lua);
    chunk->function = layout::pop(lua);
  }
}

void Chunks::drop_if_many(lua_State* lua) {
  constexpr std::size_t kMostSourceBytes = 8 << 20;
  if (source_bytes_ <= kMostSourceBytes) return;
  for (const auto& [name, chunk] : chunks_) {
    lua_pushnil(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, name.c_str());
  }
  *this = {};
}

}  // namespace wikicrawl::wikitext
