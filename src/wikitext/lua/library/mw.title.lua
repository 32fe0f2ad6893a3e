local mw = ...
local title, methods, properties = {}, {}, {}

local function namespace_argument(name, namespace)
  local id = type(namespace) == "number" and namespace or tonumber(namespace) or namespace == "" and 0
    or type(namespace) == "string" and host.namespace_id(namespace)
  if not id or not host.namespace(id) then
    error(("bad argument to '%s' (unrecognized namespace '%s')"):format(name, tostring(namespace)), 3)
  end
  return id
end

function title.compare(left, right)
  for _, key in ipairs({ "interwiki", "namespace", "text" }) do
    if left[key] ~= right[key] then
      return left[key] < right[key] and -1 or 1
    end
  end
  return 0
end

function title.equals(left, right)
  return title.compare(left, right) == 0
end

local metatable = {
  __index = function(self, key)
    local compute = properties[key]
    if compute then
      return compute(self)
    end
    return methods[key]
  end,
  __newindex = function(self, key, value)
    if key == "fragment" then
      check_type("fragment", 1, value, "string")
      key, value = "typedFragment", value
    end
    rawset(self, key, value)
  end,
  __pairs = function(self) return next, self.namespace and self.text and self, nil end,
  __eq = title.equals,
  __lt = function(left, right) return title.compare(left, right) < 0 end,
  __tostring = function(self) return self.prefixedText end,
}

local function new(namespace, text, interwiki, fragment)
  return namespace
    and setmetatable({ namespace = namespace, text = text, interwiki = interwiki, typedFragment = fragment }, metatable)
end

-- Many top levels take the current title and read at most its namespace. So that they can be kept from page to
-- page, it gets its fields only when they are read.
function title.getCurrentTitle()
  return setmetatable({ interwiki = "", typedFragment = "" }, metatable)
end

function properties.namespace(self) return rawset(self, "namespace", host.current_namespace()).namespace end
function properties.text(self) return rawset(self, "text", host.current_text()).text end

function title.new(text, namespace)
  if type(text) == "number" then
    return text > 0 and host.unanswered("a page by its id") or nil
  end
  check_type("title.new", 1, text, "string")
  return new(host.parse_title(text, namespace and namespace_argument("title.new", namespace) or 0))
end

function title.makeTitle(namespace, text, fragment, interwiki)
  check_type("makeTitle", 2, text, "string")
  local id = namespace_argument("makeTitle", namespace)
  local prefix = (interwiki and interwiki ~= "" and interwiki .. ":" or "")
    .. (id ~= 0 and host.namespace(id) .. ":" or "")
  return new(host.parse_title(prefix .. text .. (fragment and fragment ~= "" and "#" .. fragment or ""), 0))
end

function title.newBatch(texts, namespace)
  local batch = {}
  function batch.lookupExistence() return batch end
  function batch.getTitles()
    local titles = {}
    for index, text in ipairs(texts) do
      titles[index] = title.new(text, namespace)
    end
    return titles
  end
  return batch
end

local function ask(question, self, ...)
  return question(self.namespace, self.text, self.interwiki, ...) or nil
end

local function has_subpages(self)
  return (select(3, host.namespace(self.namespace)))
end

local function subject_of(self)
  return self.namespace < 0 and self.namespace or self.namespace - self.namespace % 2
end

local function part(pattern)
  return function(self) return has_subpages(self) and self.text:match(pattern) or self.text end
end

properties.rootText, properties.baseText, properties.subpageText = part("^([^/]*)/"), part("^(.*)/"), part("/([^/]*)$")

function properties.fragment(self) return (self.typedFragment:gsub("[%s_]+", " "):gsub(" $", "")) end
function properties.nsText(self) return ((host.namespace(self.namespace) or ""):gsub(" ", "_")) end
function properties.subjectNsText(self) return (host.namespace(subject_of(self))) end
function properties.talkNsText(self) return self.canTalk and host.namespace(subject_of(self) + 1) or nil end
function properties.fullText(self) return self.prefixedText .. (self.fragment ~= "" and "#" .. self.fragment or "") end
function properties.canTalk(self) return self.namespace >= 0 end
function properties.isContentPage(self) return select(5, host.namespace(self.namespace)) end
function properties.isExternal(self) return self.interwiki ~= "" end
function properties.isLocal(self) return self.interwiki == "" or host.is_local_interwiki(self.interwiki) end
function properties.isSpecialPage(self) return self.namespace == -1 end
function properties.isSubpage(self) return has_subpages(self) and self.text:find("/", 1, true) ~= nil end
function properties.isTalkPage(self) return self.namespace > 0 and self.namespace % 2 == 1 end
function properties.exists(self) return ask(host.exists, self) or false end
function properties.id(self) return self.exists and ask(host.page_id, self) or 0 end
function properties.content(self) return ask(host.content, self) or false end
function properties.contentModel(self) return ask(host.content_model, self) end
function properties.isRedirect(self) return ask(host.redirect_of, self) ~= nil end
function properties.basePageTitle(self) return new(self.namespace, self.baseText, "", "") end
function properties.rootPageTitle(self) return new(self.namespace, self.rootText, "", "") end
function properties.subjectPageTitle(self) return new(subject_of(self), self.text, self.interwiki, "") end
function properties.talkPageTitle(self) return self.canTalk and new(subject_of(self) + 1, self.text, "", "") or nil end
function properties.pageLang() return mw.language.getContentLanguage() end
function properties.protectionLevels() return host.unanswered("a page's protection") or {} end
function properties.cascadingProtection(self) return { restrictions = self.protectionLevels, sources = {} } end
function properties.categories() return host.unanswered("a title's categories") or {} end
function properties.isDisambiguationPage() return host.unanswered("isDisambiguationPage") or false end
function properties.fileExists(self) return self.file and self.file.exists end

function properties.prefixedText(self)
  return (self.interwiki ~= "" and self.interwiki .. ":" or "")
    .. (self.namespace ~= 0 and (host.namespace(self.namespace) or "") .. ":" or "") .. self.text
end

function properties.redirectTarget(self)
  local target = ask(host.redirect_of, self)
  return target and title.new(target) or false
end

function properties.file(self)
  if self.namespace == 6 or self.namespace == -2 then
    return host.ask_shared_data("a file's properties") or { exists = false }
  end
end

-- Nothing is known of another wiki's namespaces.
for _, key in ipairs({ "canTalk", "isContentPage", "isTalkPage", "subjectNsText", "talkNsText" }) do
  local compute = properties[key]
  properties[key] = function(self)
    if self.interwiki == "" then
      return compute(self)
    end
  end
end

function methods.getContent(self)
  return ask(host.content, self)
end

function methods.inNamespace(self, namespace)
  return self.namespace == namespace_argument("inNamespace", namespace)
end

function methods.inNamespaces(self, ...)
  for _, namespace in ipairs({ ... }) do
    if self:inNamespace(namespace) then
      return true
    end
  end
  return false
end

function methods.hasSubjectNamespace(self, namespace)
  return subject_of(self) == subject_of({ namespace = namespace_argument("hasSubjectNamespace", namespace) })
end

function methods.isSubpageOf(self, other)
  return self.interwiki == other.interwiki and self.namespace == other.namespace
    and self.text:sub(1, #other.text + 1) == other.text .. "/"
end

function methods.subPageTitle(self, text)
  return title.makeTitle(self.namespace, self.text .. "/" .. text)
end

function methods.partialUrl(self)
  return mw.uri.encode(self.text, "WIKI")
end

function methods.localUrl(self, query)
  return ask(host.local_url, self, type(query) == "table" and mw.uri.buildQueryString(query) or query or "")
end

function methods.canonicalUrl(self, query)
  local fragment = self.fragment ~= "" and "#" .. mw.uri.encode(self.fragment, "WIKI") or ""
  local server, url = select(2, host.site()), self:localUrl(query)
  return (self.interwiki == "" and server or url:find("^//") and server:match("^%a+:") or "") .. url .. fragment
end

function methods.fullUrl(self, query, protocol)
  if self.interwiki ~= "" and not self:localUrl():find("^//") then
    return self:canonicalUrl(query)
  end
  local scheme = (protocol == "http" or protocol == "https") and protocol .. ":" or ""
  return protocol == "canonical" and self:canonicalUrl(query) or (self:canonicalUrl(query):gsub("^%a+:", scheme))
end

return title
