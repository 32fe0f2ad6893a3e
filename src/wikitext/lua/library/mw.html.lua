local methods = {}

local is_void = {
  area = true, base = true, br = true, col = true, command = true, embed = true, hr = true, img = true, input = true,
  keygen = true, link = true, meta = true, param = true, source = true, track = true, wbr = true,
}
local entities = { ["<"] = "&lt;", [">"] = "&gt;", ["&"] = "&amp;", ['"'] = "&quot;" }

local function escaped(value)
  local text = tostring(value):gsub('[<>&"]', entities)
  if text:find("\127", 1, true) then -- A strip marker has quotes of its own.
    text = text:gsub("\127'&quot;(`UNIQ%-%-[^\127]*QINU`)&quot;'\127", "\127'\"%1\"'\127")
  end
  return text
end

local function css_escaped(value)
  local text = tostring(value)
  local strings = text:find("[\128-\255]") and ustring.isutf8(text) and ustring or string
  local code_of = strings.codepoint or string.byte
  return (strings.gsub(text, "[^ -9<-~]", function(c) return ("\\%X "):format(code_of(c)) end))
end

local function write(node, out)
  if node.tagName then
    out[#out + 1] = "<" .. node.tagName
    for _, attribute in ipairs(node.attributes) do
      out[#out + 1] = " " .. attribute.name .. '="' .. escaped(attribute.val) .. '"'
    end
    local rules = {}
    for index, rule in ipairs(node.styles) do
      rules[index] = type(rule) == "table" and css_escaped(rule.name) .. ":" .. css_escaped(rule.val) or rule
    end
    out[#out + 1] = #rules > 0 and ' style="' .. escaped(table.concat(rules, ";")) .. '"' or ""
    out[#out + 1] = node.selfClosing and " />" or ">"
    if node.selfClosing then
      return out
    end
  end
  for _, child in ipairs(node.nodes) do
    if type(child) == "table" and child.nodes then
      write(child, out)
    else
      out[#out + 1] = tostring(child)
    end
  end
  out[#out + 1] = node.tagName and "</" .. node.tagName .. ">"
  return out
end

local metatable = { __index = methods, __tostring = function(node) return table.concat(write(node, {})) end }

local function create(name, options)
  check_type("mw.html.create", 1, name, "string", true)
  if name and name ~= "" and not name:find("^%w+$") then
    error("invalid tag name '" .. name .. "'", 2)
  end
  return setmetatable({
    tagName = name ~= "" and name or nil,
    nodes = {},
    attributes = {},
    styles = {},
    parent = options and options.parent,
    selfClosing = is_void[name] or options and options.selfClosing or false,
  }, metatable)
end

local function is_scalar(value)
  return value == nil or type(value) == "string" or type(value) == "number"
end

local function check_scalar(method, index, value)
  if not is_scalar(value) then
    error(("bad argument #%d to '%s' (string, number or nil expected, got %s)"):format(index, method, type(value)), 3)
  end
end

-- Sets or, for nil, removes an attribute or a style. `name` may be a table of several.
local function set(self, method, list, name, value)
  if type(name) == "table" then
    if value ~= nil then
      error("bad argument #2 to '" .. method .. "' (if argument #1 is a table, argument #2 must be left empty)", 3)
    end
    for key, each in pairs(name) do
      methods[method](self, key, each)
    end
    return self
  end
  check_type(method, 1, method == "css" and type(name) == "number" and "" or name, "string")
  check_scalar(method, 2, value)
for index, item in ipairs(list) do
    if type(item) == "table" and item.name == name then
      item.val = value
      if value == nil then
        table.remove(list, index)
      end
      return self
    end
  end
  list[#list + 1] = value and { name = name, val = value }
  return self
end

function methods.attr(self, name, value)
  if name == "style" then
    check_scalar("attr", 2, value)
    self.styles = { value }
    return self
  elseif type(name) == "string" and not name:find("^[%a_:][%w_.:-]*$") then
    error("bad argument #1 to 'attr' (invalid attribute name '" .. name .. "')", 2)
  end
  return set(self, "attr", self.attributes, name, value)
end

function methods.css(self, name, value)
  return set(self, "css", self.styles, name, value)
end

function methods.cssText(self, text)
  check_scalar("cssText", 1, text)
  self.styles[#self.styles + 1] = text
  return self
end

function methods.getAttr(self, name)
  check_type("getAttr", 1, name, "string")
  for _, attribute in ipairs(self.attributes) do
    if attribute.name == name then
      return attribute.val
    end
  end
  return nil
end

function methods.addClass(self, class)
  check_scalar("addClass", 1, class)
  local earlier = self:getAttr("class")
  return class and self:attr("class", earlier and earlier .. " " .. class or class) or self
end

function methods.node(self, child)
  if self.selfClosing then
    error("self-closing tags can't have child nodes", 2)
  end
  self.nodes[#self.nodes + 1] = child or nil
  return self
end

function methods.wikitext(self, ...)
  for index, text in ipairs({ ... }) do
    check_type("wikitext", index, is_scalar(text) and "" or text, "string")
    self:node(text)
  end
  return self
end

function methods.newline(self)
  return self:node("\n")
end

function methods.tag(self, name, options)
  local child = create(name, options)
  child.parent = self
  self:node(child)
  return child
end

function methods.done(self)
  return self.parent or self
end

function methods.allDone(self)
  return self.parent and self.parent:allDone() or self
end

return { create = create }
