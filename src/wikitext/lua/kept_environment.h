#pragma once

#include <memory>
#include <unordered_map>

#include "wikitext/lua/arena.h"
#include "wikitext/lua/kept_module.h"

namespace wikicrawl::wikitext {

/// The globals of a call and the modules that were loaded with them, kept for one call after another. Each
/// call finds them as if they were new.
class KeptEnvironment {
 public:
  /// `own_value` is what library/environment.lua returns, and `objects` holds all of it.
  KeptEnvironment(const Arena& arena, layout::Value own_value, Region objects)
      : value(own_value), arena_(arena), objects_(std::move(objects)) {}

  /// Returns the module that belongs at this entry of a table of loaded modules, or null.
  [[nodiscard]] KeptModule* find(const Place& place) const;
  void add(std::unique_ptr<KeptModule> module);

  /// Loads the module without running it, unless the call has changed something that its top level reads.
  /// Returns the modules that it has loaded, or nothing. They are valid until the next call of it.
  std::span<KeptModule* const> replay(lua_State* lua, KeptModule& module);
  /// Undoes all that the call has changed.
  void restore();

  /// Returns a number that orders tables and functions as if the call had made each of them itself.
  [[nodiscard]] std::uint64_t serial_number(const void* object) const;
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  const layout::Value value;

 private:
  struct PlaceHash {
    std::size_t operator()(const Place& place) const { return std::hash<void*>()(place.key.object); }
  };

  /// Objects of a kept module, and where the arena stood when the call would have made them.
  struct Made {
    const char* start;
    const char* end;
    const char* arena_top;
  };

  /// Adds the module's writes to the plan. Returns false if one of its reads would find another value.
  bool plan(lua_State* lua, KeptModule& module);
  bool plan_step(lua_State* lua, const Step& step);
  /// Returns the value that a place has after the planned writes.
  [[nodiscard]] layout::Value planned_value(lua_State* lua, const Place& place) const;

  const Arena& arena_;
  const Region objects_;
  std::unordered_map<Place, std::unique_ptr<KeptModule>, PlaceHash> modules_;
  std::size_t bytes_ = 0;
  std::vector<const Step*> planned_writes_;
  // Of the running call.
  std::vector<KeptModule*> in_use_;
  std::vector<Made> made_;
};

}  // namespace wikicrawl::wikitext
