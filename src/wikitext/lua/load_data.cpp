#include "wikitext/lua/load_data.h"

#include "wikitext/lua/read_only.h"

namespace wikicrawl::wikitext {
namespace {

/// Calls read_data() of library/start.lua, and copies its result.
void read_data(lua_State* lua, LoadedData& data) {
  lua_getglobal(lua, "read_data");
  lua_insert(lua, -2);
  push_text(lua, data.name);
  lua_call(lua, 2, 1);
  try {
    data.tree = std::make_unique<DataTree>(layout::value_at(lua, -1));
  } catch (const NotData& error) {
    data.error = error.what();
  }
}

/// Runs the module as if no page had called it, so that any page can use the result.
LoadedData run_data_module(Sandbox& sandbox, const std::string& name) {
  PageState& state = *sandbox.usage.state;
  const RenderInputs outer_inputs = std::exchange(state.inputs, RenderInputs::Nothing);
  const std::size_t reads_before = state.reads.size();
  const std::uint64_t unknown_before = state.unknown_reads;
  const SeparateUsage separate(sandbox, &state);
  LoadedData data{name};
  Frame frame{state.title};
  if (auto failure = sandbox.run(frame, [&] { read_data(sandbox.lua, data); }))
    data.error = std::move(*failure);

  const Usage& usage = sandbox.usage;
  data.inputs = state.inputs;
  state.depends_on(outer_inputs);
  data.work = usage.budget.spent() - std::min(usage.data.work, usage.budget.spent());
  data.loaded = usage.data.loaded;
  if (data.tree && !usage.depends_on_page && state.unknown_reads == unknown_before) {
    data.digests.emplace(*data.tree);
    data.reads = without_repeats(
        std::vector(state.reads.begin() + static_cast<std::ptrdiff_t>(reads_before), state.reads.end()));
    state.reads.resize(reads_before);
  } else {
    data.keys.assign(usage.data.keys.begin(), usage.data.keys.end());
  }
  return data;
}

/// Counts what a module has used, although its outcome is dropped.
void pay_for_dropped(Usage& usage, const LoadedData& data) {
  static_cast<void>(usage.budget.spend(data.work));
  for (const LoadedData* inner : data.loaded) add_once(usage.data.loaded, inner);
  usage.data.keys.insert(data.keys.begin(), data.keys.end());
  usage.state->reads.insert(usage.state->reads.end(), data.reads.begin(), data.reads.end());
}

/// Implements host.load_data(name), which gives a read-only table.
int load_read_only(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  const LoadedData* data = load_data(sandbox, std::string(counted_argument(lua, 1)));
  if (data == nullptr) return lua_error(lua);
  if (sandbox.invocation->recorder != nullptr && !data->depends_on_page()) {
    add_once(sandbox.usage.data.loaded, data);  // The calls that replay it will pay.
  } else {
    sandbox.depend_on_call();
    use_data(sandbox.usage, *data);
  }
  if (data->tree) {
    push_read_only(lua, data->tree->root());
    return 1;
  }
  push_text(lua, data->error);
  return lua_error(lua);
}

}  // namespace

const LoadedData* load_data(Sandbox& sandbox, const std::string& name) {
  if (const LoadedData* known = sandbox.data.find(name)) return known;
  if (sandbox.invocation != nullptr) sandbox.depend_on_call();
  LoadedData data = run_data_module(sandbox, name);
  const LoadedData* earlier = sandbox.data.find(name);  // A module can load itself.
  if (!sandbox.is_aborted() && earlier == nullptr) return &sandbox.data.add(std::move(data));
  pay_for_dropped(sandbox.usage, data);
  return sandbox.is_aborted() ? nullptr : earlier;
}

void open_load_data(lua_State* lua) { add_functions(lua, "host", {{"load_data", native<load_read_only>}}); }

}  // namespace wikicrawl::wikitext
