local _, environment = ...
local metatable = getmetatable(environment) or {}

function metatable.__index(_, name)
  if name ~= "arg" then
    error("variable '" .. tostring(name) .. "' is not declared", 2)
  end
end

function metatable.__newindex(globals, name, value)
  if name ~= "arg" then
    error("assign to undeclared variable '" .. tostring(name) .. "'", 2)
  end
  rawset(globals, name, value)
end

setmetatable(environment, metatable)
