local function key_order(left, right)
  local kind = type(left)
  if kind ~= type(right) then
    return kind < type(right)
  end
  return (kind == "number" or kind == "string") and left < right or kind == "boolean" and right and not left
end

return function(object)
  local names, counts, expanded = {}, {}, {}

  local function dump(value, indent, may_expand)
    local kind = type(value)
    if kind == "string" then
      return ("%q"):format(value)
    elseif kind ~= "table" and kind ~= "function" then
      return tostring(value)
    end
    if not names[value] then
      counts[kind] = (counts[kind] or 0) + 1
      names[value] = tostring(value) == kind and kind .. "#" .. counts[kind] or tostring(value)
    end
    if kind == "function" or expanded[value] or not may_expand or tostring(value) ~= kind then
      return names[value]
    end
    expanded[value] = true
    local inner = indent .. "  "
    local lines, keys, listed = { names[value] .. " {" }, {}, {}
    if getmetatable(value) then
      lines[2] = inner .. "metatable = " .. dump(getmetatable(value), inner, false)
    end
    for index, item in ipairs(value) do
      listed[index] = true
      lines[#lines + 1] = inner .. dump(item, inner, true) .. ","
    end
    for key in pairs(value) do
      keys[#keys + 1] = not listed[key] and key or nil
    end
    table.sort(keys, key_order)
    for _, key in ipairs(keys) do
      lines[#lines + 1] = inner .. "[" .. dump(key, inner, false) .. "] = " .. dump(value[key], inner, true) .. ","
    end
    return table.concat(lines, "\n") .. "\n" .. indent .. "}"
  end

  return dump(object, "", true)
end
