#include "wikitext/lua/kept_environment.h"

#include <algorithm>

namespace wikicrawl::wikitext {

KeptModule* KeptEnvironment::find(const Place& place) const {
  const auto found = modules_.find(place);
  return found != modules_.end() ? found->second.get() : nullptr;
}

void KeptEnvironment::add(std::unique_ptr<KeptModule> module) {
  bytes_ += module->objects.size() + (module->steps.size() * sizeof(Step));
  const Place place = module->place;
  modules_.emplace(place, std::move(module));
}

std::span<KeptModule* const> KeptEnvironment::replay(lua_State* lua, KeptModule& module) {
  // So deep down, running it could overflow one of Lua's stacks, and that must not depend on what is kept.
  constexpr std::ptrdiff_t kDeepestCall = 1000;
  const layout::State& state = layout::state_of(lua);
  if (state.native_depth + module.native_depth > LUAI_MAXCCALLS - 10 ||
      state.call - state.calls > kDeepestCall)
    return {};

  const std::size_t modules_before = in_use_.size();
  const std::size_t made_before = made_.size();
  planned_writes_.clear();
  if (plan(lua, module)) {
    for (const Step* step : planned_writes_) step->place.write(lua, step->value);
    return std::span(in_use_).subspan(modules_before);
  }
  for (; in_use_.size() > modules_before; in_use_.pop_back()) in_use_.back()->is_in_use = false;
  made_.resize(made_before);
  return {};
}

bool KeptEnvironment::plan(lua_State* lua, KeptModule& module) {
  if (std::exchange(module.is_in_use, true)) return false;  // Loaded again, it needs new objects.
  in_use_.push_back(&module);
  return std::ranges::all_of(module.steps, [&](const Step& step) { return plan_step(lua, step); });
}

bool KeptEnvironment::plan_step(lua_State* lua, const Step& step) {
  switch (step.kind) {
    case Step::Kind::Read:
      return planned_value(lua, step.place) == step.value;
    case Step::Kind::Write:
      planned_writes_.push_back(&step);
      return true;
    case Step::Kind::ReadTable:
      return std::ranges::none_of(
                 planned_writes_,
                 [&](const Step* write) { return write->place.object == step.place.object; }) &&
             step.table->equals(*static_cast<const layout::Table*>(step.place.object));
    case Step::Kind::Require: {
      const layout::Value loaded = planned_value(lua, step.module->place);
      return loaded.is_true() ? loaded == step.module->exports : plan(lua, *step.module);
    }
    case Step::Kind::Make:
      made_.push_back(
          {static_cast<const char*>(step.place.object), step.value.as<const char>(), arena_.top()});
      return true;
  }
  return false;
}

layout::Value KeptEnvironment::planned_value(lua_State* lua, const Place& place) const {
  const auto last = std::find_if(planned_writes_.rbegin(), planned_writes_.rend(), [&](const Step* write) {
    return write->place.object == place.object && write->place == place;
  });
  return last != planned_writes_.rend() ? (*last)->value : place.read(lua);
}

void KeptEnvironment::restore() {
  objects_.restore();
  for (KeptModule* module : in_use_) {
    module->objects.restore();
    module->is_in_use = false;
  }
  in_use_.clear();
  made_.clear();
}

// The number is the address that the object would have if the kept ones lay among the new ones.
std::uint64_t KeptEnvironment::serial_number(const void* object) const {
  const auto* address = static_cast<const char*>(object);
  std::uint64_t kept_bytes = 0;
  for (const Made& made : made_) {
    if (address >= made.start && address < made.end)
      return reinterpret_cast<std::uintptr_t>(made.arena_top + (address - made.start)) + kept_bytes;
    kept_bytes += static_cast<std::uint64_t>(made.end - made.start);
  }
  std::uint64_t number = reinterpret_cast<std::uintptr_t>(object);
  for (const Made& made : made_)
    number += made.arena_top <= address ? static_cast<std::uint64_t>(made.end - made.start) : 0;
  return number;
}

}  // namespace wikicrawl::wikitext
