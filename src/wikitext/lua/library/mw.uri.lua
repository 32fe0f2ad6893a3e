local mw = ...
local uri, methods = {}, {}

function uri.encode(text, kind)
  check_type("encode", 1, text, "string")
  kind = (kind or "QUERY"):upper()
  if kind == "WIKI" then
    return host.encode_url(text:gsub(" ", "_"), "!$()*,/:;@")
  elseif kind ~= "QUERY" and kind ~= "PATH" then
    error("bad argument #2 to 'encode' (expected QUERY, PATH, or WIKI)", 2)
  end
  return (host.encode_url(text, kind == "QUERY" and " " or ""):gsub(" ", "+"))
end

function uri.decode(text, kind)
  check_type("decode", 1, text, "string")
  local space = ({ QUERY = "%+", WIKI = "_" })[(kind or "QUERY"):upper()]
  return host.decode_url(space and text:gsub(space, " ") or text)
end

uri.anchorEncode = host.anchor

function uri.buildQueryString(query)
  local pieces = {}
  for key, values in pairs(query) do
    for _, value in ipairs(type(values) == "table" and values or { values }) do
      pieces[#pieces + 1] = uri.encode(tostring(key)) .. (value and "=" .. uri.encode(tostring(value)) or "")
    end
  end
  return table.concat(pieces, "&")
end

-- Gives a __pairs that goes through `keys` first, and then through any others.
local function in_order_of(keys)
  return function(query)
    local order, is_listed, index = {}, {}, 0
    for _, key in ipairs(keys) do
      order[#order + 1], is_listed[key] = query[key] ~= nil and key or nil, true
    end
    for key in next, query do
      order[#order + 1] = not is_listed[key] and key or nil
    end
    return function()
      index = index + 1
      return order[index], query[order[index]]
    end
  end
end

function uri.parseQueryString(text, first, last)
  local keys = {}
  local query = setmetatable({}, { __pairs = in_order_of(keys) })
  for piece in text:sub(first or 1, last or -1):gmatch("[^&]+") do
    local key, equals, value = piece:match("^([^=]*)(=?)(.*)$")
    key, value = uri.decode(key), equals ~= "" and uri.decode(value)
    if query[key] == nil then
      keys[#keys + 1], query[key] = key, value
    elseif type(query[key]) == "table" then
      table.insert(query[key], value)
    else
      query[key] = { query[key], value }
    end
  end
  return query
end

local function with(prefix, text, suffix)
  return text and prefix .. text .. (suffix or "") or ""
end

local getters, setters = {}, {}

function getters.userInfo(self) return self.user and self.user .. with(":", self.password) end
function getters.hostPort(self) return (self.host or self.port) and (self.host or "") .. with(":", self.port) end
function getters.queryString(self) return self.query and uri.buildQueryString(self.query) end

function getters.authority(self)
  return (self.userInfo or self.hostPort) and with("", self.userInfo, "@") .. (self.hostPort or "")
end

function getters.relativePath(self)
  return (self.path or "") .. with("?", self.queryString) .. with("#", self.fragment)
end

function setters.userInfo(self, text)
  self.user, self.password = text and text:match("^[^:]*"), text and text:match(":(.*)")
end

function setters.hostPort(self, text)
  self.host, self.port = text and (text:gsub(":%d*$", "")), text and tonumber(text:match(":(%d+)$") or "")
end

function setters.authority(self, text)
  self.userInfo, self.hostPort = text and text:match("^(.*)@"), text and text:match("[^@]*$")
end

function setters.queryString(self, text)
  self.query = text and uri.parseQueryString(text)
end

function setters.relativePath(self, text)
  text = text or ""
  self.path, self.fragment = text:match("^[^?#]*"), text:match("#(.*)")
  self.queryString = text:match("^[^#?]*%?([^#]*)")
end

local metatable = {
  __index = function(self, key)
    return getters[key] and getters[key](self) or methods[key]
  end,
  __newindex = function(self, key, value)
    if setters[key] then
      setters[key](self, value)
    else
      rawset(self, key, value)
    end
  end,
  __pairs = function(self)
    local all = {}
    for key, value in next, self do
      all[key] = value
    end
    for key, get in pairs(getters) do
      all[key] = get(self)
    end
    return next, all
  end,
  __tostring = function(self)
    return with("", self.protocol, ":") .. with("//", self.authority) .. self.relativePath
  end,
}

function methods.parse(self, text)
  local protocol, rest = text:match("^([^:/?#]+):(.*)$")
  local authority, path = (rest or text):match("^//([^/?#]*)(.*)$")
  self.protocol = protocol or self.protocol
  self.authority = authority or self.authority
  self.relativePath = path or rest or text
  return self
end

function methods.clone(self)
  local copy = {}
  for _, key in ipairs({ "protocol", "user", "password", "host", "port", "path", "query", "fragment" }) do
    copy[key] = mw.clone(self[key])
  end
  return setmetatable(copy, metatable)
end

function methods.extend(self, parameters)
  self.query = self.query or {}
  for key, value in pairs(parameters) do
    self.query[key] = value
  end
  return self
end

function uri.new(source)
  if type(source) == "table" then
    return methods.clone(source)
  end
  return setmetatable({}, metatable):parse(source or mw.title.getCurrentTitle():canonicalUrl())
end

function uri.validate(object)
  local patterns = { protocol = "^[^:/?#]+$", user = "^[^:@/?#]*$", password = "^[^:@/?#]*$", path = "^[^?#]*$",
                     host = "^[^/?#@]*$", fragment = "" }
  for key, pattern in pairs(patterns) do
    if object[key] ~= nil and (type(object[key]) ~= "string" or not object[key]:find(pattern)) then
      return false, "invalid ." .. key
    end
  end
  local port = object.port
  if port ~= nil and (type(port) ~= "number" or port < 1 or port > 65535 or port % 1 ~= 0) then
    return false, "invalid .port"
  end
  return true, ""
end

for _, name in ipairs({ "localUrl", "fullUrl", "canonicalUrl" }) do
  uri[name] = function(page, query)
    local title = mw.title.new(tostring(page))
    return title and uri.new(title[name](title, query))
  end
end

return uri
