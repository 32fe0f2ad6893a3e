-- Runs once in each sandbox. The files of this folder share its globals, which no module may ever get hold of.
-- They follow Scribunto's reference manual.

-- Raises the error of a wrong argument in the name of the library function that called it.
function check_type(name, index, value, expected, may_be_nil)
  if type(value) ~= expected and not (may_be_nil and value == nil) then
    error(("bad argument #%d to '%s' (%s expected, got %s)"):format(index, name, expected, type(value)), 3)
  end
end

function copy_of(source)
  local copy = {}
  for key, value in pairs(source) do
    copy[key] = value
  end
  return copy
end

string.ulower, string.uupper = ustring.lower, ustring.upper
ustring.byte, ustring.format, ustring.rep = string.byte, string.format, string.rep
ustring.maxPatternLength, ustring.maxStringLength = 10000, 2 ^ 21

local function joined(...)
  local texts = {}
  for index, value in ipairs({ ... }) do
    texts[index] = tostring(value)
  end
  return table.concat(texts)
end

-- Gives the output of #invoke, or nil if the module is missing.
function invoke(environment, module, name)
  local exports = environment.load_invoked(module)
  if not exports then
    return nil
  end
  local main = exports[name]
  if type(main) ~= "function" then
    error(module .. " has no function " .. name, 0)
  end
  return joined(main(environment.frame))
end

-- Gives the table behind mw.loadData or mw.loadJsonData.
function read_data(environment, data_name)
  local name = data_name:match("^#json:(.*)")
  if not name then
    return environment.globals.require(data_name)
  end
  local namespace, text, interwiki = host.parse_title(name, 0)
  local source = namespace and host.content(namespace, text, interwiki)
  local is_valid, value = host.json_decode(source or "", 1)
  if not is_valid then
    error("bad argument #1 to 'mw.loadJsonData' ('" .. name .. "' is not a valid JSON page)", 0)
  end
  return value
end
