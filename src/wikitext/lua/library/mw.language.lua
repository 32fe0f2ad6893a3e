local language, methods = { FALLBACK_MESSAGES = "FALLBACK_MESSAGES", FALLBACK_STRICT = "FALLBACK_STRICT" }, {}

function language.new(code)
  check_type("mw.language.new", 1, code, "string")
  return setmetatable({ code = code }, { __index = methods })
end

function language.getContentLanguage()
  return language.new((select(3, host.site())))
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

function language.getFallbacksFor(code)
  return host.is_language(code) and host.fallbacks(code) or { "en" }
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
function methods.toBcp47Code(self) return self.code == "simple" and "en-simple" or self.code end
function methods.getFallbackLanguages(self) return language.getFallbacksFor(self.code) end
function methods.isRTL(self) return host.language_fact(self.code, "rtl") ~= "" end
function methods.getDir(self) return self:isRTL() and "rtl" or "ltr" end
function methods.lc(_, text) return ustring.lower(text) end
function methods.uc(_, text) return ustring.upper(text) end
function methods.caseFold(_, text) return ustring.upper(text) end
function methods.lcfirst(self, text) return host.lower_case_first(self.code, text) end
function methods.ucfirst(self, text) return host.upper_case_first(self.code, text) end
function methods.convertGrammar(_, word) return word end
function methods.grammar(_, _, word) return word end

function methods.getDirMark(self, is_opposite)
  return ustring.char(self:isRTL() == not is_opposite and 0x200F or 0x200E)
end

function methods.getDirMarkEntity(self, is_opposite)
  return self:isRTL() == not is_opposite and "&rlm;" or "&lrm;"
end

function methods.getArrow(self, direction)
  local arrows = { left = "←", right = "→", up = "↑", down = "↓" }
  arrows.forwards, arrows.backwards = self:isRTL() and "←" or "→", self:isRTL() and "→" or "←"
  return arrows[direction or "forwards"]
end

function methods.formatNum(self, number, options)
  check_type("formatNum", 1, number, "number")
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
  { "millennia", "millennium", 31556952000 }, { "centuries", "century", 3155695200 },
  { "decades", "decade", 315569520 }, { "years", "year", 31556952 }, { "weeks", "week", 604800 },
  { "days", "day", 86400 }, { "hours", "hour", 3600 }, { "minutes", "minute", 60 }, { "seconds", "second", 1 },
}

function methods.getDurationIntervals(_, seconds, chosen)
  local is_wanted, parts, smallest = {}, {}, nil
  for _, name in ipairs(chosen or {}) do
    is_wanted[name] = true
  end
  for _, interval in ipairs(intervals) do
    local name, length = interval[1], interval[3]
    if is_wanted[name] or not next(is_wanted) and name ~= "weeks" then
      parts[name] = seconds >= length and math.floor(seconds / length) or nil
      seconds, smallest = seconds % length, name
    end
  end
  return next(parts) and parts or { [smallest] = 0 }
end

-- In English, as a dump lacks the interface's messages.
function methods.formatDuration(self, seconds, chosen)
  local parts, texts = self:getDurationIntervals(seconds, chosen), {}
  for _, interval in ipairs(intervals) do
    local count = parts[interval[1]]
    texts[#texts + 1] = count and count .. " " .. interval[count == 1 and 2 or 1]
  end
  return #texts > 1 and table.concat(texts, ", ", 1, #texts - 1) .. " and " .. texts[#texts] or texts[1]
end

return language
