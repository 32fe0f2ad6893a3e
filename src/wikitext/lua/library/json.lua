-- Returns mw.text.jsonEncode.

local function is_list(keys, is_key, first_index)
  for index = first_index, first_index + #keys - 1 do
    if not is_key[index] then
      return false
    end
  end
  return true
end

local function encode(value, first_index, indent, open)
  local kind = type(value)
  if kind == "string" then
    return host.json_quote(value)
  elseif kind == "function" or value ~= value or value == math.huge or value == -math.huge then
    error("mw.text.jsonEncode: Cannot encode " .. (kind == "number" and "non-finite numbers" or "type 'function'"), 0)
  elseif kind ~= "table" then
    return value == nil and "null" or tostring(value)
  elseif open[value] then
    error("mw.text.jsonEncode: Cannot use recursive tables", 0)
  end
  open[value] = true
  local keys, is_key, values, items = {}, {}, {}, {}
  for key, item in pairs(value) do
    if type(key) ~= "string" and type(key) ~= "number" then
      error("mw.text.jsonEncode: Cannot use type '" .. type(key) .. "' as a table key", 0)
    elseif key == math.huge or key == -math.huge then
      error("mw.text.jsonEncode: Cannot use '" .. key .. "' as a table key", 0)
    end
    keys[#keys + 1], is_key[key], values[key] = key, true, item
  end
  local first = is_key[0] and 0 or first_index
  local inner, as_list = indent and indent .. "    ", is_list(keys, is_key, first)
  for index, key in ipairs(keys) do
    items[index] = (as_list and "" or host.json_quote(key) .. (indent and ": " or ":"))
      .. encode(values[as_list and first + index - 1 or key], first_index, inner, open)
  end
  open[value] = nil
  local body = #items > 0 and (inner or "") .. table.concat(items, "," .. (inner or "")) .. (indent or "") or ""
  return as_list and "[" .. body .. "]" or "{" .. body .. "}"
end

return function(value, flags)
  return encode(value, 1 - flags % 2, flags % 8 >= 4 and "\n" or nil, {})
end
