local mw = ...
local language, methods = { FALLBACK_MESSAGES = "FALLBACK_MESSAGES", FALLBACK_STRICT = "FALLBACK_STRICT" }, {}

function language.getContentLanguage()
  return setmetatable({ code = (select(3, host.site())) }, { __index = methods })
end

function language.fetchLanguageName(code, in_language)
  return host.language_name(code, in_language or "")
end

function language.fetchLanguageNames(in_language)
  local names = {}
  for _, code in ipairs(host.language_codes()) do
    names[code] = host.language_name(code, in_language or "")
  end
  return names
end

function language.getFallbacksFor(code, mode)
  check_type("getFallbacksFor", 1, code, "string")
  local is_strict = mode == language.FALLBACK_STRICT
  if host.is_language(code) then
    return host.fallbacks(code, is_strict)
  end
  return { language.isValidBuiltInCode(code) and not is_strict and "en" or nil }
end

language.isKnownLanguageTag = host.is_language
language.isSupportedLanguage = host.is_language

function language.isValidBuiltInCode(code)
  return code:find("^[a-z0-9-][a-z0-9-]+$") ~= nil
end

function language.isValidCode(code)
  return code:find("^[^:/\\%z&<>'\"#|%[%]{}]+$") ~= nil
end

function methods.getCode(self) return self.code end
function methods.toBcp47Code(self) return host.bcp47(self.code) end
function methods.getFallbackLanguages(self, mode) return language.getFallbacksFor(self.code, mode) end
function methods.isRTL(self) return host.language_fact(self.code, "rtl") ~= "" end
function methods.getDir(self) return self:isRTL() and "rtl" or "ltr" end
function methods.lc(_, text) return ustring.lower(text) end
function methods.uc(_, text) return ustring.upper(text) end
function methods.caseFold(_, text) return ustring.upper(text) end
function methods.lcfirst(self, text) return host.lower_case_first(self.code, text) end
function methods.ucfirst(self, text) return host.upper_case_first(self.code, text) end
function methods.convertGrammar(self, word, case) return host.grammar(self.code, word, case) end
function methods.grammar(self, case, word) return host.grammar(self.code, word, case) end

function methods.getDirMark(self, is_opposite)
  return ustring.char(self:isRTL() == not is_opposite and 0x200F or 0x200E)
end

function methods.getDirMarkEntity(self, is_opposite)
  return self:isRTL() == not is_opposite and "&rlm;" or "&lrm;"
end

function methods.getArrow(self, direction)
    direction = direction or "forwards"
  if direction == "forwards" or direction == "backwards" then
    direction = self:isRTL() == (direction == "forwards") and "left" or "right"
  end
  return ({ left = "←", right = "→", up = "↑", down = "↓" })[direction]
end

function methods.formatNum(self, number, options)
  check_type("formatNum", 1, number, "number")
  if number ~= number or math.abs(number) == math.huge then
    error("bad argument #1 to 'formatNum' (" .. (number ~= number and "NaN" or "infinite") .. ")", 2)
  end
  return host.format_number(self.code, tostring(number), not (options and options.noCommafy))
end

function methods.parseFormattedNumber(self, text)
  return (type(text) == "string" or type(text) == "number") and tonumber(host.parse_formatted(self.code, text)) or nil
end

function methods.formatDate(self, format, timestamp)
  check_type("formatDate", 1, format, "string")
  check_type("formatDate", 2, timestamp, "string", true)
  return host.format_time(self.code, format, timestamp or "")
    or error("bad argument #2 to 'formatDate': invalid timestamp '" .. timestamp .. "'", 0)
end

function methods.convertPlural(self, number, ...)
  local forms = type((...)) == "table" and (...) or { ... }
  return forms[host.plural_form(self.code, number, #forms)] or ""
end
methods.plural = methods.convertPlural

function methods.gender(_, what, ...)
  local forms = type((...)) == "table" and (...) or { ... }
  return what == "female" and forms[2] or what ~= "male" and forms[3] or forms[1] or ""
end

local intervals = {
  { "millennia", 31556952000 }, { "centuries", 3155695200 }, { "decades", 315569520 }, { "years", 31556952 },
  { "weeks", 604800 }, { "days", 86400 }, { "hours", 3600 }, { "minutes", 60 }, { "seconds", 1 },
}

function methods.getDurationIntervals(_, seconds, chosen)
  local is_wanted, parts, smallest = {}, {}, nil
  for _, name in ipairs(chosen or {}) do
    is_wanted[name] = true
  end
  for _, interval in ipairs(intervals) do
    local name, length = interval[1], interval[2]
    if is_wanted[name] or not next(is_wanted) and name ~= "weeks" then
      parts[name] = seconds >= length and math.floor(seconds / length) or nil
      seconds, smallest = seconds % length, name
    end
  end
  return next(parts) and parts or { [smallest] = 0 }
end

local function format_interval(self, name, count)
  local text = host.message("duration-" .. name, self.code):gsub("{{[^{}:]+:%$1|([^{}]*)}}", function(forms)
    return self:plural(count, mw.text.split(forms, "|", true))
  end)
  return (text:gsub("%$1", self:formatNum(count)))
end

function methods.formatDuration(self, seconds, chosen)
  local parts, texts = self:getDurationIntervals(seconds, chosen), {}
  for _, interval in ipairs(intervals) do
    texts[#texts + 1] = parts[interval[1]] and format_interval(self, interval[1], parts[interval[1]])
  end
  local conjunction = host.message("and", self.code) .. host.message("word-separator", self.code)
  return mw.text.listToText(texts, host.message("comma-separator", self.code), conjunction)
end

-- An object can have any code, but with an invalid one only these methods work.
local invalid_methods = { getCode = methods.getCode, getFallbackLanguages = methods.getFallbackLanguages,
                          getArrow = methods.getArrow }
for name in pairs(methods) do
  invalid_methods[name] = invalid_methods[name]
    or function(self) error("language code '" .. self.code .. "' is invalid", 2) end
end

function language.new(code)
  check_type("mw.language.new", 1, code, "string")
  return setmetatable({ code = code }, { __index = language.isValidCode(code) and methods or invalid_methods })
end

return language
