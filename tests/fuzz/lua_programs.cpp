#include "fuzz/lua_programs.h"

#include <string>

namespace wikicrawl::testing {
namespace {

/// It finds the functions by itself, so a new one is covered too.
constexpr std::string_view kPrelude = R"lua(
local frame = mw.getCurrentFrame()
local functions = {}
for _, owner in ipairs({ _G, string, table, math, os, package, debug, mw, mw.ustring, mw.text, mw.title, mw.uri, mw.hash,
    mw.html, mw.language, mw.message, mw.site, mw.svg, mw.ext.data, mw.ext.ParserFunctions, require("bit32"),
    require("libraryUtil"), frame, getmetatable(mw.language.new("en")).__index, getmetatable(mw.html.create()).__index,
    getmetatable(mw.message.new("a")).__index, getmetatable(mw.loadData("Module:data")) }) do
  local names = {}
  for name, value in pairs(owner) do names[#names + 1] = type(value) == "function" and name or nil end
  table.sort(names)
  for _, name in ipairs(names) do functions[#functions + 1] = owner[name] end
end
local cycle = {}
cycle[cycle], cycle[1] = cycle, cycle
local values = {
  0, 1, -1, 2, 0.5, 255, 1e4, 2^31 - 1, -2^31, 2^32, 2^53, 1/0, -1/0, 0/0, true, false, frame, cycle, {}, {3, 1, 2}, {"a", nil, "c"},
  {[0] = 1, k = {}}, {__mode = "kv"}, {__index = cycle, __newindex = cycle, __call = cycle}, {title = "t", args = {1, k = 2}},
  {year = 1e9, month = -1, day = 0}, setmetatable({}, {__tostring = next, __pairs = next, __index = rawget}),
  function(...) return ... end, function() return true end, function(t) for k in pairs(t) do t[k] = nil end end,
  "", "a", "é\204\129x", "\255\0", "%", "%1%0%%", "(.-)()", "[^%a", "%b()", "%f[%w].*", "%5.99s%q%d%c", "*t", "!%c%", "xmY xijxjY xrU\"",
  "@-9999999999", "last day of next month", "{{t|{{{1}}}}}\n=a=", "<ref>-{a}-", "Module:data", "Dev:a", "w:a#b", "../a", "#tag:pages", "#expr", "1e999 mod 0",
  "[1,{\"1\":null}]", "//a:b@c:1/d?e&e=%#f", "md5", "ru", ("a"):rep(300), frame:extensionTag("nowiki", "n"), "\127'\"`UNIQ--h-QINU`\"'\127",
  mw.loadData("Module:data"), mw.title.new("a"), mw.language.new("fa"), mw.html.create("p"), mw.message.new("and"), mw.uri.new("/a"),
}
local count = #values
-- Results become values, and a function among them is called.
local function keep(is_done, ...)
  for index = 1, is_done and math.min(select("#", ...), 3) or 0 do
    local result = select(index, ...)
    if type(result) == "function" then pcall(result, select(index + 1, ...)) end
    if type(result) ~= "string" or #result < 1e4 then count = count + 1 values[count] = result end
  end
end
local function v(number) return values[number < 64 and count - number % 8 or number % count + 1] end
local function call(number, ...) keep(pcall(functions[number % #functions + 1], ...)) end
)lua";

}  // namespace

std::string generate_lua_module(std::string_view choices) {
  const auto next = [&] {
    const int choice = choices.empty() ? 0 : static_cast<unsigned char>(choices[0]);
    choices.remove_prefix(choices.empty() ? 0 : 1);
    return choice;
  };
  std::string module(kPrelude);
  module += "return {f = function()\n";
  for (int calls = 0; !choices.empty() && calls < 200; ++calls) {
    const int low = next();
    const int high = next();
    module += "call(" + std::to_string(low + (256 * (high / 8)));
    for (int arguments = high % 5; arguments > 0; --arguments)
      module += ", v(" + std::to_string(next()) + ")";
    module += ")\n";
  }
  return module + "return 'end' end}";
}

}  // namespace wikicrawl::testing
