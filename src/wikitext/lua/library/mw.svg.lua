local mw = ...
local methods = {}

local function setter(list, method)
  return function(self, name, value)
    check_type(method, 1, name, "string")
    self[list][name] = value ~= nil and tostring(value) or nil
    return self
  end
end
methods.setAttribute = setter("attributes", "setAttribute")
methods.setImgAttribute = setter("imgAttributes", "setImgAttribute")

function methods.setContent(self, content)
  check_type("setContent", 1, content, "string")
  self.content = content
  return self
end

function methods.toString(self)
  local attributes = {}
  for name, value in pairs(self.attributes) do
    attributes[#attributes + 1] = " " .. name .. '="' .. mw.text.encode(value) .. '"'
  end
  table.sort(attributes)
  return "<svg" .. table.concat(attributes) .. ">" .. self.content .. "</svg>"
end

-- An image has no text, so its strip marker stands for nothing.
function methods.toImage()
  return mw.getCurrentFrame():extensionTag("nowiki", "")
end

return {
  new = function()
    local svg = { attributes = { xmlns = "http://www.w3.org/2000/svg" }, imgAttributes = {}, content = "" }
    return setmetatable(svg, { __index = methods })
  end,
}
