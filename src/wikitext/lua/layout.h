#pragma once

#include <bit>
#include <cstdint>
#include <lua.hpp>
#include <span>
#include <string_view>

// The structures of Lua 5.1, which its headers do not show. Some have only their first members here.
namespace wikicrawl::wikitext::layout {

static_assert(LUA_VERSION_NUM == 501);

struct Value {
  union {
    void* object = nullptr;
    lua_Number number;
    int boolean;
  };
  int type = LUA_TNIL;

  template <typename Object>
  [[nodiscard]] Object* as() const {
    return static_cast<Object*>(object);
  }
  [[nodiscard]] bool is_nil() const { return type == LUA_TNIL; }
  [[nodiscard]] bool is_true() const { return type == LUA_TBOOLEAN ? boolean != 0 : !is_nil(); }
  /// Compares numbers by their bits, so NaN equals itself and -0 is not 0.
  bool operator==(const Value& other) const {
    if (type != other.type) return false;
    if (type == LUA_TNUMBER)
      return std::bit_cast<std::uint64_t>(number) == std::bit_cast<std::uint64_t>(other.number);
    return type == LUA_TBOOLEAN ? is_true() == other.is_true() : is_nil() || object == other.object;
  }
};

struct String {
  String* next_in_bucket;
  unsigned char type, mark, reserved_word;
  unsigned hash;
  std::size_t size;

  [[nodiscard]] std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), size}; }
};

/// A slot of a table's hash part. It is free if its value is nil.
struct Node {
  Value value;
  Value key;
  Node* next;
};

struct Table {
  void* next_object;
  unsigned char type, mark, flags, log2_of_node_count;
  Table* metatable;
  Value* first_item;
  Node* first_node;
  Node* last_free;
  void* next_to_mark;
  int array_size;

  [[nodiscard]] std::span<Value> array() const { return {first_item, static_cast<std::size_t>(array_size)}; }
  [[nodiscard]] std::span<Node> nodes() const { return {first_node, std::size_t{1} << log2_of_node_count}; }
};

struct Prototype {
  void* next_object;
  unsigned char type, mark;
  Value* constants;
};

struct Upvalue {
  void* next_object;
  unsigned char type, mark;
  Value* value;
};

struct Closure {
  void* next_object;
  unsigned char type, mark, is_native, upvalue_count;
  void* next_to_mark;
  Table* globals;
  union {
    lua_CFunction function;
    Prototype* prototype;
  };

  [[nodiscard]] std::span<Value> native_upvalues() {
    return {reinterpret_cast<Value*>(this + 1), upvalue_count};
  }
  [[nodiscard]] Upvalue& upvalue(std::size_t index) { return *reinterpret_cast<Upvalue**>(this + 1)[index]; }
};

struct Call {
  Value* base;
  Value* function;
  Value* top;
  const std::uint32_t* next_instruction;
  int result_count, tail_calls;
};

/// Lua builds concatenated strings and tokens in it.
struct Buffer {
  char* bytes;
  std::size_t used, size;
};

struct GlobalState {
  String** string_buckets;
  std::uint32_t string_count;
  int bucket_count;
  lua_Alloc allocate;
  void* allocator;
  unsigned char white, collector_state;
  int swept_buckets;
  void *objects, *swept, *gray, *gray_again, *weak, *finalised;
  Buffer buffer;
};

struct State {
  void* next_object;
  unsigned char type, mark, status;
  Value* top;
  Value* base;
  GlobalState* global;
  Call* call;
  const std::uint32_t* next_instruction;
  Value* stack_end;
  Value* stack;
  Call* calls_end;
  Call* calls;
  int stack_size, calls_size;
  unsigned short native_depth, base_native_depth;
  unsigned char hook_mask, allows_hook;
  int hook_interval;
  int instructions_until_hook;
};

inline State& state_of(lua_State* lua) { return *reinterpret_cast<State*>(lua); }

/// Returns a value of the stack. `index` must be neither beyond the top nor a pseudo-index.
inline Value& value_at(lua_State* lua, int index) {
  return index > 0 ? state_of(lua).base[index - 1] : state_of(lua).top[index];
}

inline void push(lua_State* lua, const Value& value) { *state_of(lua).top++ = value; }
inline Value pop(lua_State* lua) { return *--state_of(lua).top; }

inline Value value_of(Table* table) {
  Value value;
  value.object = table;
  value.type = table != nullptr ? LUA_TTABLE : LUA_TNIL;
  return value;
}

}  // namespace wikicrawl::wikitext::layout
