-- Checks and converts the parameters of the calling template.
local export = {}

local strings = require("Module:helper1")

-- Like most imports, it is loaded at its first use.
local function by_code(...)
  by_code = require("Module:languages").by_code
  return by_code(...)
end

function export.read(frame, kinds)
  local args = {}
  for name, value in pairs(frame:getParent().args) do
    local kind = kinds[name] or error("unknown parameter " .. name)
    value = strings.step1(mw.text.trim(value))
    args[name] = kind == "language" and by_code(value) or value
  end
  return args
end

return export
