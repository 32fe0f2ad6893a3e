local util = { checkType = check_type }

function util.checkTypeMulti(name, index, value, kinds)
  for _, kind in ipairs(kinds) do
    if type(value) == kind then
      return
    end
  end
  local expected = #kinds > 1 and table.concat(kinds, ", ", 1, #kinds - 1) .. " or " .. kinds[#kinds] or kinds[1]
  error(("bad argument #%d to '%s' (%s expected, got %s)"):format(index, name, expected, type(value)), 3)
end

function util.checkTypeForIndex(index, value, expected)
  if type(value) ~= expected then
    error(("value for index '%s' must be %s, %s given"):format(index, expected, type(value)), 3)
  end
end

function util.checkTypeForNamedArg(name, argument, value, expected, may_be_nil)
  if type(value) ~= expected and not (may_be_nil and value == nil) then
    error(("bad named argument %s to '%s' (%s expected, got %s)"):format(argument, name, expected, type(value)), 3)
  end
end

function util.makeCheckSelfFunction(library_name, variable, object, description)
  return function(self, method)
    if not rawequal(self, object) then
      error(("%s: invalid %s. Call %s:%s() with a colon, not a dot"):format(library_name, description, variable,
        method), 3)
    end
  end
end

return util
