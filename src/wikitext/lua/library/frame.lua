-- Returns a function that makes the frame object for one of the host's frames.

local function text_of(value, what)
  local kind = type(value)
  if kind == "boolean" then
    return value and "1" or ""
  elseif kind ~= "string" and kind ~= "number" then
    error(what .. ": invalid type " .. kind .. " for an argument", 4)
  end
  return tostring(value)
end

local function comes_first(left, right)
  if type(left) ~= type(right) then
    return type(left) == "number"
  end
  return left < right
end

-- Names and values in turn, with the numbered ones first and in order.
local function flattened(arguments, what)
  local names, list = {}, {}
  for name in pairs(arguments or names) do
    text_of(name, what)
    names[#names + 1] = name
  end
  table.sort(names, comes_first)
  for index, name in ipairs(names) do
    list[2 * index - 1], list[2 * index] = name, text_of(arguments[name], what)
  end
  return list
end

local function new_arguments(id)
  local cache, is_whole = {}, false
  local function get(_, name)
    local value = cache[name]
    if value == nil and name ~= nil then
      value = host.argument(id, tostring(name))
      if not is_whole then
        cache[name] = value
      end
    end
    return value
  end
  return setmetatable({}, {
    __index = get,
    __pairs = function()
      if not is_whole then
        cache, is_whole = host.arguments(id), true
      end
      local all = cache
      return function(_, name) return next(all, name) end
    end,
    __ipairs = function(arguments)
      return function(_, index)
        local value = get(nil, index + 1)
        if value then
          return index + 1, value
        end
      end, arguments, 0
    end,
  })
end

local function call_function(id, name, arguments)
  check_type("callParserFunction", 1, name, "string")
  local list = flattened(arguments, "callParserFunction")
  local spelling, first = name:match("^([^:]*):(.*)$")
  if not spelling then
    if type(list[1]) ~= "number" then
      error("callParserFunction: At least one unnamed parameter (the parameter that comes after the colon in "
        .. "wikitext) must be provided", 3)
    end
    table.remove(list, 1)
    spelling, first = name, table.remove(list, 1)
  end
  return host.call_function(id, spelling, first, list)
    or error('callParserFunction: function "' .. spelling .. '" was not found', 3)
end

local function parser_value(expand)
  local text
  return {
    expand = function()
      text = text or expand()
      return text
    end,
  }
end

local function new_frame(id, is_parent)
  local parent
  local frame = { args = new_arguments(id) }

  function frame.getParent()
    if parent == nil then
      local parent_id = not is_parent and host.parent(id)
      parent = parent_id and new_frame(parent_id, true) or false
    end
    return parent or nil
  end

  function frame.getTitle()
    return host.frame_title(id)
  end

  function frame.preprocess(_, text)
    return host.preprocess(id, tostring(type(text) == "table" and text.text or text))
  end

  function frame.expandTemplate(_, options)
    check_type("expandTemplate", 1, options, "table")
    local title = options.title or error("frame:expandTemplate: a title is required", 2)
    title = (type(title) == "table" and title.namespace == 0 and ":" or "") .. tostring(title)
    return host.expand_template(id, title, flattened(options.args, "expandTemplate"))
      or error('expandTemplate: template "' .. title .. '" does not exist', 0)
  end

  function frame.callParserFunction(_, name, arguments, ...)
    if type(name) == "table" then
      name, arguments = name.name, name.args
    end
    return call_function(id, name, type(arguments) == "table" and arguments or { arguments, ... })
  end

  function frame.extensionTag(_, name, content, arguments)
    if type(name) == "table" then
      name, content, arguments = name.name, name.content, name.args
    end
    local all = type(arguments) == "table" and copy_of(arguments) or { arguments }
    table.insert(all, 1, content or "")
    return call_function(id, "#tag:" .. name, all)
  end

  function frame.newChild(_, options)
    check_type("newChild", 1, options, "table")
    local title = options.title and tostring(options.title)
    local child = new_frame(host.new_child(id, title, flattened(options.args, "newChild")))
    child.getParent = function() return frame end
    return child
  end

  function frame.getArgument(_, name)
    local value = frame.args[type(name) == "table" and name.name or name]
    return value and parser_value(function() return value end)
  end

  function frame.newParserValue(_, text)
    return parser_value(function() return frame:preprocess(text) end)
  end

  function frame.newTemplateParserValue(_, options)
    return parser_value(function() return frame:expandTemplate(options) end)
  end

  function frame.argumentPairs()
    return pairs(frame.args)
  end

  return frame
end

return new_frame
