-- Language objects, over large tables of data.
local export = {}

local Language = {}
Language.__index = Language

local accents = "[" .. mw.ustring.char(0x300) .. "-" .. mw.ustring.char(0x36F) .. "]"
local objects = {}

function export.by_code(code)
  local data = mw.loadData("Module:languages/data/" .. #code)[code] or error("unknown language " .. code)
  objects[code] = objects[code] or setmetatable({ code = code, data = data }, Language)
  return objects[code]
end

function Language:name()
  return self.data[1]
end

function Language.sort_key(_, text)
  return mw.ustring.upper((mw.ustring.gsub(mw.ustring.toNFD(text), accents, "")))
end

function Language:entry_name(text)
  for _, pair in ipairs(self.data.replacements) do
    text = mw.ustring.gsub(text, pair[1], pair[2])
  end
  return require("Module:helper2").step2(text)
end

-- Gives the script that has most of the text's characters.
function Language:best_script(text)
  local scripts, best, most = mw.loadData("Module:scripts/data"), "None", 0
  for code in self.data.scripts:gmatch("%a+") do
    local _, count = mw.ustring.gsub(text, "[" .. scripts[code].characters .. "]", "")
    if count > most then
      best, most = code, count
    end
  end
  return best
end

return export
