#include "wikitext/lua/recorder.h"

#include "wikitext/lua/internals.h"

namespace wikicrawl::wikitext {
namespace {

using layout::Value;

/// As in Lua.
constexpr int kLongestChainOfMetatables = 100;

/// The instructions of Lua 5.1 that can reach an object.
// clang-format off
enum class Opcode : std::uint8_t {
  GetUpvalue = 4, GetGlobal, GetTable, SetGlobal, SetUpvalue, SetTable,
  Self = 11, Add, Subtract, Multiply, Divide, Modulo, Power, Negate,
  Length = 20, Concatenate,
  Equal = 23, Less, LessOrEqual,
  Call = 28, TailCall,
  Iterate = 33,
};
// clang-format on

/// The instruction that is about to run, with its operands.
class Instruction {
 public:
  explicit Instruction(const layout::State& state)
      : closure(*state.call->function->as<layout::Closure>()),
        bits_(state.next_instruction[-1]),
        registers_(state.base) {}

  [[nodiscard]] Opcode opcode() const { return static_cast<Opcode>(bits_ & 0x3FU); }
  [[nodiscard]] const Value& a() const { return registers_[(bits_ >> 6U) & 0xFFU]; }
  [[nodiscard]] const Value& b() const { return operand(bits_ >> 23U); }
  [[nodiscard]] const Value& c() const { return operand((bits_ >> 14U) & 0x1FFU); }
  [[nodiscard]] const Value& global_name() const { return closure.prototype->constants[bits_ >> 14U]; }
  [[nodiscard]] Place upvalue() const { return {Place::Kind::Upvalue, closure.upvalue(bits_ >> 23U).value}; }

  layout::Closure& closure;

 private:
  [[nodiscard]] const Value& operand(std::uint32_t index) const {
    return index < 256 ? registers_[index] : closure.prototype->constants[index - 256];
  }

  const std::uint32_t bits_;
  const Value* const registers_;
};

void refuse_if(bool condition) {
  if (condition) throw NotRepeatable();
}

bool is_table(const Value& value) { return value.type == LUA_TTABLE && value.object != nullptr; }

Place field(const Value& table, Value key) {
  if (key.type == LUA_TNUMBER) key.number += 0.0;  // -0 is the key 0.
  return {Place::Kind::Field, table.object, key};
}

auto sort_key(const Place& place) {
  const Value& key = place.key;
  const std::uint64_t bits = key.type <= LUA_TBOOLEAN  ? static_cast<std::uint64_t>(key.is_true())
                             : key.type == LUA_TNUMBER ? std::bit_cast<std::uint64_t>(key.number)
                                                       : reinterpret_cast<std::uintptr_t>(key.object);
  return std::tuple(place.object, place.kind, key.type, bits);
}

}  // namespace

Recorder::Known Recorder::find_known(lua_State* lua) {
  const auto global = [&](const char* name) {
    lua_getglobal(lua, name);
    return layout::pop(lua);
  };
  const auto text = [&](const char* name) {
    lua_pushstring(lua, name);
    return layout::pop(lua);
  };
  return {global("type"),
          global("next"),
          global("rawget"),
          global("rawset"),
          global("getmetatable"),
          global("setmetatable"),
          field(global("table"), text("sort")).read(lua),
          text("__index"),
          text("__newindex"),
          text("__metatable"),
          text("__mode")};
}

Recorder::Recorder(lua_State* lua, const Arena& arena, const char* first_changeable, KeptModule& module)
    : lua_(lua),
      arena_(arena),
      known_(find_known(lua)),
      first_changeable_(first_changeable),
      start_(arena.top()),
      start_depth_(layout::state_of(lua).native_depth),
      module_(module),
      made_from_(arena.top()) {}

bool Recorder::is_old(const void* object) const {
  // An open upvalue is a local of the top level. It lies on the stack, wherever Lua has moved that.
  const layout::State& state = layout::state_of(lua_);
  const bool is_on_stack = object >= state.stack && object < state.stack + state.stack_size;
  return object >= first_changeable_ && object < start_ && !is_on_stack;
}

void Recorder::before_instruction() {
  constexpr std::uint64_t kMostInstructions = 2'000'000;
  constexpr std::ptrdiff_t kDeepestCall = 200;
  const layout::State& state = layout::state_of(lua_);
  refuse_if(++module_.instructions > kMostInstructions || work_of_an_instruction(lua_) > 1 ||
            state.call - state.calls > kDeepestCall);
  module_.native_depth = std::max(module_.native_depth, state.native_depth - start_depth_);
  const Instruction next(state);
  switch (next.opcode()) {
    case Opcode::GetUpvalue:
      read(next.upvalue());
      return;
    case Opcode::SetUpvalue:
      return write(next.upvalue(), next.a());
    case Opcode::GetGlobal:
      return get(layout::value_of(next.closure.globals), next.global_name());
    case Opcode::SetGlobal:
      return set(layout::value_of(next.closure.globals), next.global_name(), next.a());
    case Opcode::GetTable:
    case Opcode::Self:
      return get(next.b(), next.c());
    case Opcode::SetTable:
      return set(next.a(), next.b(), next.c());
    case Opcode::Length:
      return read_table(next.b());
    case Opcode::Equal:
      if (!is_table(next.b()) || !is_table(next.c())) return;
      for (const Value& operand : {next.b(), next.c()}) read_table(read_metatable(operand));
      return;
    case Opcode::Call:
    case Opcode::TailCall:
    case Opcode::Iterate:
      return read_table(read_metatable(next.a()));
    case Opcode::Negate:
      return refuse_if(is_table(next.b()));
    case Opcode::Concatenate:
      return refuse_if(std::any_of(&next.b(), &next.c() + 1, is_table));
    case Opcode::Add:
    case Opcode::Subtract:
    case Opcode::Multiply:
    case Opcode::Divide:
    case Opcode::Modulo:
    case Opcode::Power:
    case Opcode::Less:
    case Opcode::LessOrEqual:
      return refuse_if(is_table(next.b()) || is_table(next.c()));
    default:
      return;
  }
}

void Recorder::before_native_call() {
  const layout::State& state = layout::state_of(lua_);
  const Value function = *state.call->function;
  const std::span<const Value> arguments(state.base, state.top);
  if (function == known_.type || note_raw_access(function, arguments)) return;
  if (!arguments.empty() && is_table(arguments[0])) {
    const auto& table = *arguments[0].as<layout::Table>();
    // How such a table is traversed depends on the call's earlier traversals; see iteration.cpp.
    refuse_if(function == known_.next && is_old(&table) &&
              (slots_of(lua_, 1).total() > kSlotsOfASmallTable || has_object_keys(arguments[0])));
    // Sorting would call the items' own __lt.
    refuse_if(function == known_.sort && (arguments.size() < 2 || arguments[1].is_nil()) &&
              (std::ranges::any_of(table.array(), is_table) ||
               std::ranges::any_of(table.nodes(), is_table, &layout::Node::value)));
  }
  for (const Value& argument : arguments) read_argument(argument);
  if (!is_old(function.object)) return;
  for (const Value& upvalue : function.as<layout::Closure>()->native_upvalues()) {
    refuse_if(upvalue.type == LUA_TSTRING);  // It goes through that text, and moves on with each call.
    read_table(upvalue);
  }
}

bool Recorder::note_raw_access(const Value& function, std::span<const Value> arguments) {
  if (arguments.empty() || !is_table(arguments[0])) return false;
  const Value& table = arguments[0];
  if (function == known_.getmetatable) {
    read_handler(table, known_.metatable_key);
  } else if (function == known_.rawget && arguments.size() > 1) {
    read(field(table, arguments[1]));
  } else if (function == known_.rawset && arguments.size() > 2) {
    write(field(table, arguments[1]), arguments[2]);
  } else if (function == known_.setmetatable && arguments.size() > 1) {
    const Value& metatable = arguments[1];
    read_handler(table, known_.metatable_key);
    if (is_table(metatable) && !read(field(metatable, known_.mode_key)).is_nil())
      write(field(metatable, known_.mode_key), {});
    write({Place::Kind::Metatable, table.object}, metatable);
  } else {
    return false;
  }
  return true;
}

void Recorder::add(const Step& step) {
  constexpr std::size_t kMostSteps = 2000;
  refuse_if(module_.steps.size() >= kMostSteps);
  module_.steps.push_back(step);
}

Value Recorder::read(const Place& place) {
  const Value value = place.read(lua_);
  if (is_old(place.object) && known_places_.insert(sort_key(place)).second)
    add({Step::Kind::Read, place, value});
  return value;
}

// A write that Lua refuses raises an error, and any error ends the recording.
void Recorder::write(const Place& place, const Value& value) {
  if (!is_old(place.object)) return;
  known_places_.insert(sort_key(place));
  add({Step::Kind::Write, place, value});
}

void Recorder::read_table(const Value& table) {
  constexpr std::size_t kMostSlots = 4096;
  if (!is_table(table) || !is_old(table.object) || !known_tables_.insert(table.object).second) return;
  const auto& contents = *table.as<layout::Table>();
  refuse_if(contents.array().size() + contents.nodes().size() > kMostSlots);
  add({.kind = Step::Kind::ReadTable,
       .place = {.object = table.object},
       .table = &module_.tables.emplace_back(contents)});
}

Value Recorder::read_metatable(const Value& table) {
  return is_table(table) ? read({Place::Kind::Metatable, table.object}) : Value{};
}

Value Recorder::read_handler(const Value& table, const Value& name) {
  const Value metatable = read_metatable(table);
  return metatable.is_nil() ? metatable : read(field(metatable, name));
}

void Recorder::get(Value object, const Value& key) {
  for (int step = 0;
       step < kLongestChainOfMetatables && is_table(object) && read(field(object, key)).is_nil(); ++step)
    object = read_handler(object, known_.index_key);
}

void Recorder::set(Value object, const Value& key, const Value& value) {
  for (int step = 0; step < kLongestChainOfMetatables && is_table(object); ++step) {
    const Value handler = read_handler(object, known_.newindex_key);
    if (handler.is_nil() || !read(field(object, key)).is_nil()) return write(field(object, key), value);
    write(field(object, key), {});  // Lua makes a slot for the key before it turns to the handler.
    object = handler;
  }
}

void Recorder::read_argument(Value value) {
  for (int step = 0; step < kLongestChainOfMetatables && is_table(value); ++step) {
    read_table(value);
    read_table(read_metatable(value));
    value = read_handler(value, known_.index_key);
  }
}

void Recorder::end_steps() {
  // Only this shows that a native function has written to a table.
  for (const Step& step : std::span(module_.steps).subspan(first_step_))
    refuse_if(step.table != nullptr && !step.table->equals(*static_cast<layout::Table*>(step.place.object)));
  Value end;
  end.object = arena_.top();
  if (made_from_ != arena_.top())
    add({Step::Kind::Make, {.object = std::exchange(made_from_, arena_.top())}, end});
  first_step_ = module_.steps.size();
  known_places_.clear();
  known_tables_.clear();
}

void Recorder::note_required(KeptModule& required) {
  add({.kind = Step::Kind::Require, .module = &required});
  module_.is_for_articles |= required.is_for_articles;
  module_.native_depth = std::max(module_.native_depth,
                                  layout::state_of(lua_).native_depth - start_depth_ + required.native_depth);
}

}  // namespace wikicrawl::wikitext
