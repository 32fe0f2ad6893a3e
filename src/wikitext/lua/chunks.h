#pragma once

#include "base/strings.h"
#include "wikitext/lua/layout.h"

namespace wikicrawl::wikitext {

/// Compiles modules, and keeps those that are needed again.
class Chunks {
 public:
  /// Pushes the compiled module, or raises its syntax error.
  void push(lua_State* lua, const std::string& name, std::string_view source);

  // In an Arena, a chunk ends with the call that has compiled it. Between two calls it can be loaded for
  // good.
  [[nodiscard]] bool has_wanted() const { return !wanted_.empty(); }
  void keep_wanted(lua_State* lua);

  /// Frees the chunks of a state with a collector, if they take much memory.
  void drop_if_many(lua_State* lua);

 private:
  struct Chunk {
    layout::Value function{};  ///< Nil unless it is kept.
    std::string error{};
    int compilations = 0;
  };

  struct Wanted {
    Chunk* chunk;
    std::string bytecode;
  };

  StringMap<Chunk> chunks_;
  std::vector<Wanted> wanted_;
  std::size_t source_bytes_ = 0;
};

}  // namespace wikicrawl::wikitext
