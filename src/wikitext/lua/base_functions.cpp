// Lua's standard functions, made safe and repeatable.
#include <cmath>
#include <ctime>

#include "wikitext/lua/internals.h"
#include "wikitext/lua/sandbox.h"

namespace wikicrawl::wikitext {
namespace {

int protected_call(lua_State* lua) {
  constexpr std::uint64_t kWorkOfAnError = 2000;
  luaL_checkany(lua, 1);
  Sandbox& sandbox = Sandbox::of(lua);
  const int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
  if (sandbox.is_aborted()) return lua_error(lua);
  if (status != 0) {
    sandbox.depend_on_call();
    const std::string_view message = lua_type(lua, -1) == LUA_TSTRING ? text_argument(lua, -1) : "";
    sandbox.spend(kWorkOfAnError + (message.size() / 4));
    sandbox.note_error(message);
  }
  luaL_checkstack(lua, 1, "too many results");
  push_boolean(lua, status == 0);
  lua_insert(lua, 1);
  return lua_gettop(lua);
}

/// Implements xpcall. The handler runs after the stack is unwound, as Lua would run it without the hook that
/// counts work.
int protected_call_with_handler(lua_State* lua) {
  luaL_checkany(lua, 2);
  lua_settop(lua, 2);
  lua_insert(lua, 1);
  lua_pushcfunction(lua, native<protected_call>);
  lua_insert(lua, 2);
  lua_call(lua, 1, LUA_MULTRET);
  if (lua_toboolean(lua, 2) != 0) return lua_gettop(lua) - 1;
  lua_pushcfunction(lua, native<protected_call>);
  lua_pushvalue(lua, 1);
  lua_pushvalue(lua, 3);
  lua_call(lua, 2, 2);
  lua_replace(lua, 3);
  lua_settop(lua, 3);
  return 2;
}

/// Implements tostring, without addresses.
int to_string(lua_State* lua) {
  luaL_checkany(lua, 1);
  if (luaL_callmeta(lua, 1, "__tostring") != 0) return 1;
  if (lua_isstring(lua, 1) != 0) {
    lua_settop(lua, 1);
    lua_tostring(lua, 1);
    return 1;
  }
  return push_text(
      lua, lua_isboolean(lua, 1) ? (lua_toboolean(lua, 1) != 0 ? "true" : "false") : luaL_typename(lua, 1));
}

/// Calls the standard function that this one has replaced.
int call_standard(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

/// Implements getmetatable, which hides that of strings, as all calls share it.
int get_metatable(lua_State* lua) {
  return lua_istable(lua, 1) ? call_standard(lua) : push_text_or_nil(lua, std::nullopt);
}

/// Implements setmetatable without weak tables. One would show when garbage is collected, which depends on
/// earlier pages.
int set_metatable(lua_State* lua) {
  call_standard(lua);
  if (lua_getmetatable(lua, 1) == 0) return 1;
  lua_pushliteral(lua, "__mode");
  lua_rawget(lua, -2);
  if (!lua_isnil(lua, -1)) {
    lua_pushliteral(lua, "__mode");
    lua_pushnil(lua);
    lua_rawset(lua, -4);
  }
  lua_settop(lua, 1);
  return 1;
}

// Standard functions whose time grows with their input.

std::size_t string_bytes(lua_State* lua, int index) {
  return lua_type(lua, index) == LUA_TSTRING ? lua_objlen(lua, index) : 0;
}

int pay_for_results(lua_State* lua) {
  const int results = call_standard(lua);
  Sandbox::of(lua).spend(static_cast<std::size_t>(results + lua_gettop(lua)) +
                         (results > 0 ? string_bytes(lua, -1) / 4 : 0));
  return results;
}

/// Implements unpack, whose count of the items overflows in Lua's own.
int unpack(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const double count =
      luaL_optnumber(lua, 3, static_cast<double>(lua_objlen(lua, 1))) - luaL_optnumber(lua, 2, 1);
  const std::int64_t wrapped_count =
      std::int64_t{luaL_optint(lua, 3, static_cast<int>(lua_objlen(lua, 1)))} - luaL_optint(lua, 2, 1);
  if (count >= LUAI_MAXCSTACK || wrapped_count >= LUAI_MAXCSTACK)
    return luaL_error(lua, "too many results to unpack");
  return pay_for_results(lua);
}

int pay_for_first_string(lua_State* lua) {
  Sandbox::of(lua).spend(string_bytes(lua, 1) / 4);
  return pay_for_results(lua);
}

int pay_for_repeats(lua_State* lua) {
  Sandbox::of(lua).spend(static_cast<std::uint64_t>(std::max(luaL_checkint(lua, 2), 0)));
  return pay_for_results(lua);
}

/// Implements table.concat, and counts its work. The items can lie beyond the table's length.
int concatenate(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const std::int64_t count =
      std::int64_t{luaL_optint(lua, 4, static_cast<int>(lua_objlen(lua, 1)))} - luaL_optint(lua, 3, 1) + 1;
  Sandbox::of(lua).spend(
      2 * std::min(static_cast<std::size_t>(std::max<std::int64_t>(count, 0)), slots_of(lua, 1).total()));
  return pay_for_results(lua);
}

int sort(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  Sandbox::of(lua).spend(50 * lua_objlen(lua, 1));
  return pay_for_results(lua);
}

int pay_for_slots(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  Sandbox::of(lua).spend(2 * slots_of(lua, 1).total());
  return call_standard(lua);
}

/// Counts the work of table.insert and table.remove, which move the items behind a given position.
template <int ArgumentsWithPosition>
int pay_for_moves(lua_State* lua) {
  if (lua_gettop(lua) == ArgumentsWithPosition && lua_istable(lua, 1))
    Sandbox::of(lua).spend(
        static_cast<std::uint64_t>(std::max<lua_Integer>(
            static_cast<lua_Integer>(lua_objlen(lua, 1)) - luaL_optint(lua, 2, INT_MAX), 0)) *
        2);
  return call_standard(lua);
}

// The clock and the dice come from the source.

int date(lua_State* lua) {
  const std::string_view format = lua_isnoneornil(lua, 1) ? "%c" : counted_argument(lua, 1);
  const double time =
      lua_isnoneornil(lua, 2) ? static_cast<double>(Sandbox::of(lua).page().now()) : luaL_checknumber(lua, 2);
  const std::string in_utc = (format.starts_with('!') ? "" : "!") + std::string(format);
  lua_settop(lua, 0);
  push_text(lua, in_utc);
  push_number(lua, time);
  return call_standard(lua);
}

int time(lua_State* lua) {
  if (lua_isnoneornil(lua, 1)) return push_number(lua, static_cast<double>(Sandbox::of(lua).page().now()));
  luaL_checktype(lua, 1, LUA_TTABLE);
  const auto field = [&](const char* name, int fallback) {
    constexpr lua_Integer kLargest = 1 << 30;
    lua_getfield(lua, 1, name);
    if (lua_isnumber(lua, -1) == 0 && fallback < 0) luaL_error(lua, "field '%s' missing in date table", name);
    return lua_isnumber(lua, -1) != 0
               ? static_cast<int>(std::clamp(lua_tointeger(lua, -1), -kLargest, kLargest))
               : fallback;
  };
  std::tm parts{.tm_sec = field("sec", 0),
                .tm_min = field("min", 0),
                .tm_hour = field("hour", 12),
                .tm_mday = field("day", -1),
                .tm_mon = field("month", -1) - 1,
                .tm_year = field("year", -1) - 1900};
  return push_number(lua, static_cast<double>(timegm(&parts)));
}

int clock(lua_State* lua) {
  constexpr double kUnitsASecond = 1e8;
  Sandbox::of(lua).depend_on_call();
  Sandbox::of(lua).has_felt_cost = true;
  return push_number(lua, static_cast<double>(Sandbox::of(lua).usage.budget.spent()) / kUnitsASecond);
}

int random(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  sandbox.depend_on_call();
  auto& dice = sandbox.invocation->random;
  if (!dice) dice.emplace(hash64(sandbox.page().state.title.text));
  const double fraction = static_cast<double>((*dice)() - 1) / std::minstd_rand::max();
  if (lua_gettop(lua) == 0) return push_number(lua, fraction);
  const double low = lua_gettop(lua) > 1 ? luaL_checkint(lua, 1) : 1;
  const double high = luaL_checkint(lua, lua_gettop(lua) > 1 ? 2 : 1);
  luaL_argcheck(lua, low <= high, lua_gettop(lua), "interval is empty");
  return push_number(lua, low + std::floor(fraction * (high - low + 1)));
}

int seed_random(lua_State* lua) {
  Sandbox::of(lua).depend_on_call();
  Sandbox::of(lua).invocation->random.emplace(hash64(std::to_string(luaL_checkinteger(lua, 1))));
  return 0;
}

/// Replaces functions of a standard library. Each replacement can reach the standard function through
/// call_standard().
void replace_functions(lua_State* lua, const char* table, std::initializer_list<luaL_Reg> functions) {
  lua_getglobal(lua, table);
  for (const auto& [name, function] : functions) {
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
  }
  lua_pop(lua, 1);
}

}  // namespace

void open_base_functions(lua_State* lua) {
  replace_functions(lua, "_G",
                    {{"pcall", native<protected_call>},
                     {"xpcall", native<protected_call_with_handler>},
                     {"tostring", native<to_string>},
                     {"getmetatable", native<get_metatable>},
                     {"setmetatable", native<set_metatable>},
                     {"tonumber", native<pay_for_first_string>},
                     {"unpack", native<unpack>},
                     {"select", native<pay_for_results>}});
  replace_functions(lua, "string",
                    {{"byte", native<pay_for_results>},
                     {"char", native<pay_for_results>},
                     {"format", native<pay_for_first_string>},
                     {"lower", native<pay_for_results>},
                     {"upper", native<pay_for_results>},
                     {"reverse", native<pay_for_results>},
                     {"sub", native<pay_for_results>},
                     {"rep", native<pay_for_repeats>}});
  replace_functions(lua, "table",
                    {{"concat", native<concatenate>},
                     {"sort", native<sort>},
                     {"maxn", native<pay_for_slots>},
                     {"insert", native<pay_for_moves<3>>},
                     {"remove", native<pay_for_moves<2>>}});
  replace_functions(lua, "os", {{"date", native<date>}, {"time", native<time>}, {"clock", native<clock>}});
  replace_functions(lua, "math", {{"random", native<random>}, {"randomseed", native<seed_random>}});
  luaL_dostring(lua, "string.dump = nil");  // Any string leads to this table.
}

}  // namespace wikicrawl::wikitext
