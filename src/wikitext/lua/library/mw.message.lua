local mw = ...
local message, methods = {}, {}

local metatable = { __index = methods, __tostring = function(self) return self:plain() end }

local function list_of(...)
  local first = ...
  local is_list = type(first) == "table" and not first.raw and not first.num and not getmetatable(first)
  return is_list and first or { ... }
end

function message.new(key, ...)
  check_type("message.new", 1, key, "string")
  return setmetatable({ keys = { key }, values = {} }, metatable):params(...)
end

function message.newFallbackSequence(...)
  return setmetatable({ keys = { ... }, values = {} }, metatable)
end

function message.newRawMessage(text, ...)
  check_type("message.newRawMessage", 1, text, "string")
  return setmetatable({ keys = {}, raw_text = text, values = {} }, metatable):params(...)
end

function message.rawParam(value) return { raw = value } end
function message.numParam(value) return { num = value } end
function message.getDefaultLanguage() return mw.language.getContentLanguage() end

local function adder(wrap)
  return function(self, ...)
    for _, value in ipairs(list_of(...)) do
      self.values[#self.values + 1] = wrap(value)
    end
    return self
  end
end

methods.params = adder(function(value) return value end)
methods.rawParams = adder(message.rawParam)
methods.numParams = adder(message.numParam)

function methods.inLanguage(self, language)
  self.language = type(language) == "table" and language:getCode() or language
  return self
end

function methods.useDatabase(self, uses_pages)
  self.ignores_pages = not uses_pages
  return self
end

local function text_of(self)
  local text = self.raw_text
  for _, key in ipairs(self.keys) do
    text = text or host.message(key, self.language, self.ignores_pages)
  end
  return text
end

function methods.exists(self) return text_of(self) ~= nil end
function methods.isBlank(self) return (text_of(self) or "") == "" end
function methods.isDisabled(self) return self:isBlank() or text_of(self) == "-" end

-- A missing message is empty, where the wiki would show its key.
function methods.plain(self)
  return ((text_of(self) or ""):gsub("%$(%d+)", function(index)
    local value = self.values[tonumber(index)]
    if type(value) == "table" and value.num then
      local language = self.language and mw.language.new(self.language) or message.getDefaultLanguage()
      return language:formatNum(tonumber(value.num))
    end
    return value and tostring(type(value) == "table" and value.raw or value)
  end))
end

return message
