local mw = ...
local text = { JSON_PRESERVE_KEYS = 1, JSON_TRY_FIXING = 2, JSON_PRETTY = 4 }

local entities = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;", ['"'] = "&quot;", ["'"] = "&#039;",
                   ["\194\160"] = "&nbsp;" }

function text.trim(s, charset)
  if not charset then
    check_type("trim", 1, type(s) == "number" and "" or s, "string")
    local first = string.find(s, "[^\t\r\n\f ]")
    return first and string.match(s, "^.*[^\t\r\n\f ]", first) or ""
  end
  return ustring.match(s, "^[" .. charset .. "]*(.-)[" .. charset .. "]*$")
end

function text.encode(s, charset)
  return (ustring.gsub(s, "[" .. (charset or "<>&\"'\194\160") .. "]", function(c)
    return entities[c] or "&#" .. ustring.codepoint(c) .. ";"
  end))
end

local basic_names = { lt = true, gt = true, amp = true, quot = true, nbsp = true }

function text.decode(s, with_all_names)
  return (string.gsub(s, "&(#?%w+);", function(name)
    if with_all_names or basic_names[name] or name:sub(1, 1) == "#" then
      return host.decode_references("&" .. name .. ";")
    end
  end))
end

text.nowiki = host.escape
text.killMarkers = host.remove_markers
text.unstripNoWiki = host.restore_nowiki

function text.unstrip(s)
  return host.remove_markers(host.restore_nowiki(s))
end

function text.tag(name, attributes, content)
  if type(name) == "table" then
    name, attributes, content = name.name, name.attrs, name.content
  end
  check_type("tag", 1, name, "string")
  local parts = { "<" .. name }
  for key, value in pairs(attributes or {}) do
    if type(key) ~= "string" or key:find("[\t\r\n\f /<>\"'=]") then
      error("bad argument #2 to 'tag' (invalid attribute name)", 2)
    end
    parts[#parts + 1] = value == true and key or value and key .. '="' .. text.encode(tostring(value)) .. '"' or nil
  end
  local start = table.concat(parts, " ")
  return content == nil and start .. ">" or content == false and start .. " />"
    or start .. ">" .. content .. "</" .. name .. ">"
end

function text.gsplit(s, pattern, is_plain)
  local position, length = 1, ustring.len(s)
  return function()
    if not position then
      return nil
    end
    local from = position
    local first, last = ustring.find(s, pattern, from, is_plain)
    if not first then
      position = nil
      return ustring.sub(s, from)
    elseif last < first then -- An empty separator splits between characters.
      position = first < length and first + 1 or nil
      return ustring.sub(s, from, first)
    end
    position = last + 1
    return first > from and ustring.sub(s, from, first - 1) or ""
  end
end

function text.split(s, pattern, is_plain)
  local pieces = {}
  for piece in text.gsplit(s, pattern, is_plain) do
    pieces[#pieces + 1] = piece
  end
  return pieces
end

function text.listToText(list, separator, conjunction)
  if #list < 2 then
    return tostring(list[1] or "")
  end
  return table.concat(list, separator or host.message("comma-separator"), 1, #list - 1)
    .. (conjunction or host.message("and") .. host.message("word-separator")) .. list[#list]
end

function text.truncate(s, length, ellipsis, includes_ellipsis)
  local whole = ustring.len(s)
  ellipsis = ellipsis or mw.message.new("ellipsis"):plain()
  local kept = math.max(math.abs(length) - (includes_ellipsis and ustring.len(ellipsis) or 0), 0)
  if whole <= math.abs(length) or whole <= kept + ustring.len(ellipsis) then
    return s
  end
  return length >= 0 and ustring.sub(s, 1, kept) .. ellipsis or ellipsis .. ustring.sub(s, whole - kept + 1)
end

function text.jsonEncode(value, flags)
  return library.json()(value, flags or 0)
end

function text.jsonDecode(s, flags)
  check_type("mw.text.jsonDecode", 1, s, "string")
  flags = flags or 0
  local first_index = 1 - flags % 2
  local is_valid, value = host.json_decode(s, first_index)
  if not is_valid and flags % 4 >= text.JSON_TRY_FIXING then
    is_valid, value = host.json_decode(s:gsub(",(%s*[%]}])", "%1"), first_index)
  end
  if not is_valid then
    error("mw.text.jsonDecode: Syntax error", 2)
  end
  return value
end

return text
