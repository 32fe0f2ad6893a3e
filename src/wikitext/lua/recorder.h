#pragma once

#include <exception>
#include <set>

#include "wikitext/lua/kept_environment.h"

namespace wikicrawl::wikitext {

/// A top level does something that no Step describes, so its module runs in each call.
struct NotRepeatable : std::exception {};

/// Watches each instruction and native call of a module's top level, and notes as Steps what they read and
/// write in objects that were there before. Its functions throw NotRepeatable.
class Recorder {
 public:
  /// Objects below `first_changeable` are the sandbox's own, which never change.
  Recorder(lua_State* lua, const Arena& arena, const char* first_changeable, KeptModule& module);

  /// Returns where the top level's own objects begin.
  [[nodiscard]] char* start() const { return start_; }

  // From Lua's hook.
  void before_instruction();
  void before_native_call();

  /// Notes the read of a place, and returns its value.
  layout::Value read(const Place& place);
  /// Ends the steps so far, before a kept module is replayed or the top level ends.
  void end_steps();
  /// Notes that the top level has required a kept module.
  void note_required(KeptModule& required);
  /// Notes that it has asked for the page's namespace, and was told that of articles.
  void note_main_namespace() { module_.is_for_articles = true; }

 private:
  using Value = layout::Value;

  [[nodiscard]] bool is_old(const void* object) const;
  void add(const Step& step);
  void write(const Place& place, const Value& value);
  /// Notes a table as a whole.
  void read_table(const Value& table);
  Value read_metatable(const Value& table);
  Value read_handler(const Value& table, const Value& name);

  // These follow metatables as Lua does.
  void get(Value object, const Value& key);
  void set(Value object, const Value& key, const Value& value);
  /// Notes all that a native function could find in an argument.
  void read_argument(Value value);
  /// Notes a call of a function that reads or writes one place. Returns false for any other function.
  bool note_raw_access(const Value& function, std::span<const Value> arguments);

  /// The standard functions and the strings that it looks out for.
  struct Known {
    Value type, next, rawget, rawset, getmetatable, setmetatable, sort;
    Value index_key, newindex_key, metatable_key, mode_key;
  };
  static Known find_known(lua_State* lua);

  lua_State* const lua_;
  const Arena& arena_;
  const Known known_;
  const char* const first_changeable_;
  char* const start_;
  const int start_depth_;
  KeptModule& module_;
  // Since the steps were last ended.
  char* made_from_;
  std::size_t first_step_ = 0;
  std::set<std::tuple<void*, Place::Kind, int, std::uint64_t>> known_places_;
  std::set<const void*> known_tables_;
};

}  // namespace wikicrawl::wikitext
