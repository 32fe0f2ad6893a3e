-- Makes the environment of one #invoke: its globals, its frame, and the function that loads the invoked module.
-- Every table in it is new. The host may keep it for later calls, and then undoes what each has changed.

local preload = {}
local frame = library.frame()(0)

local function nothing() end

local function clone(value, clones)
  if type(value) ~= "table" then
    return value
  end
  if not clones[value] then
    local copy = {}
    clones[value] = copy
    for key, item in pairs(value) do
      copy[key] = clone(item, clones)
    end
    local metatable = getmetatable(value)
    if type(metatable) == "table" and not rawget(metatable, "mw_loadData") then
      setmetatable(copy, clone(metatable, clones))
    end
  end
  return clones[value]
end

local mw = {
  getCurrentFrame = function() return frame end,
  log = nothing,
  logObject = nothing,
  addWarning = function(text) check_type("addWarning", 1, text, "string") end,
  incrementExpensiveFunctionCount = nothing,
  clone = function(value) return clone(value, {}) end,
  isSubsting = function() return false end,
  loadData = function(name) return host.load_data(name) end,
  loadJsonData = function(name)
    check_type("mw.loadJsonData", 1, name, "string")
    return host.load_data("#json:" .. name)
  end,
}
for _, name in ipairs({
  "allToString", "dumpObject", "ext", "hash", "html", "language", "message", "site", "svg", "text", "title", "uri",
  "ustring", "wikibase",
}) do
  mw[name] = library["mw." .. name](mw)
end
mw.getContentLanguage, mw.getLanguage = mw.language.getContentLanguage, mw.language.new

local environment = {
  _VERSION = _VERSION, assert = assert, error = error, getmetatable = getmetatable, ipairs = ipairs, next = next,
  pairs = pairs, pcall = pcall, rawequal = rawequal, rawget = rawget, rawset = rawset, select = select,
  setmetatable = setmetatable, tonumber = tonumber, tostring = tostring, type = type, unpack = unpack,
  xpcall = xpcall,
  mw = mw,
  debug = { traceback = function(message) return (message and message .. "\n" or "") .. "stack traceback:" end },
  math = {
    abs = math.abs, acos = math.acos, asin = math.asin, atan = math.atan, atan2 = math.atan2, ceil = math.ceil,
    cos = math.cos, cosh = math.cosh, deg = math.deg, exp = math.exp, floor = math.floor, fmod = math.fmod,
    frexp = math.frexp, huge = math.huge, ldexp = math.ldexp, log = math.log, log10 = math.log10, max = math.max,
    min = math.min, mod = math.mod, modf = math.modf, pi = math.pi, pow = math.pow, rad = math.rad,
    random = math.random, randomseed = math.randomseed, sin = math.sin, sinh = math.sinh, sqrt = math.sqrt,
    tan = math.tan, tanh = math.tanh,
  },
  os = { clock = os.clock, date = os.date, difftime = os.difftime, time = os.time },
  string = {
    byte = string.byte, char = string.char, find = string.find, format = string.format, gmatch = string.gmatch,
    gfind = string.gfind, gsub = string.gsub, len = string.len, lower = string.lower, match = string.match,
    rep = string.rep, reverse = string.reverse, sub = string.sub, upper = string.upper,
    ulower = string.ulower, uupper = string.uupper,
  },
  table = {
    concat = table.concat, getn = table.getn, insert = table.insert, maxn = table.maxn, remove = table.remove,
    sort = table.sort,
  },
  package = { preload = preload },
}
environment._G = environment

local package = environment.package
local loaded = {
  _G = environment, debug = environment.debug, math = environment.math, os = environment.os, package = package,
  string = environment.string, table = environment.table,
}
package.loaded = loaded
local built_in = { bit32 = "bit32", libraryUtil = "libraryUtil", strict = "strict", ustring = "mw.ustring" }

package.loaders = {
  function(name) return preload[name] end,
  function(name)
    if built_in[name] then
      return function() return library[built_in[name]](mw, environment) end
    end
    local luabit = name:match("^luabit[./](.*)") or name
    if luabit == "bit" or luabit == "hex" then
      return function() return library.luabit()[luabit] end
    end
    return host.module(name)
  end,
}

function package.seeall(module)
  local metatable = getmetatable(module) or {}
  metatable.__index = environment
  setmetatable(module, metatable)
end

local loading = {}

-- An error is raised at level 3, as level 2 is the function from host.once.
environment.require = host.once(loaded, function(name)
  local value = loaded[name]
  if value and value ~= loading then
    return value
  elseif value then
    error("loop or previous error loading module '" .. name .. "'", 3)
  elseif type(name) ~= "string" then
    error("bad argument #1 to 'require' (string expected, got " .. type(name) .. ")", 3)
  end
  for _, find in ipairs(package.loaders) do
    local run = find(name)
    if type(run) == "function" then
      loaded[name] = loading
      value = run(name)
      if value ~= nil or loaded[name] == loading then
        loaded[name] = value == nil or value
      end
      return loaded[name]
    end
  end
  error("module '" .. name .. "' not found", 3)
end, loading)

local invoked = {}

-- Gives nil if the module is missing.
local load_invoked = host.once(invoked, function(name)
  local run = host.module(name)
  if not run then
    return nil
  end
  local exports = run()
  if type(exports) ~= "table" then
    error(name .. " did not return a table", 0)
  end
  invoked[name] = exports
  return exports
end)

return { globals = environment, frame = frame, load_invoked = load_invoked }
