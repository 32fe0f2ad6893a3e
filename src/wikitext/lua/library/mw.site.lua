local name, server, _, database = host.site()

local site = {
  siteName = name,
  server = server,
  wikiId = database,
  scriptPath = "/w",
  stylePath = "/w/skins",
  currentVersion = "1.43.0",
  contentNamespaces = {},
  subjectNamespaces = {},
  talkNamespaces = {},
}

site.namespaces = setmetatable({}, {
  __index = function(namespaces, key)
    local id = key == "" and 0 or type(key) == "string" and host.namespace_id(key)
    return id and rawget(namespaces, id) or nil
  end,
})

for _, id in ipairs(host.namespace_ids()) do
  local own_name, canonical_name, has_subpages, capitalises_titles, is_content = host.namespace(id)
  local is_talk = id > 0 and id % 2 == 1
  local namespace = {
    id = id,
    name = own_name,
    canonicalName = canonical_name,
    displayName = id == 0 and "(Main)" or nil,
    hasSubpages = has_subpages,
    hasGenderDistinction = id == 2 or id == 3,
    isCapitalized = capitalises_titles,
    isContent = is_content,
    isIncludable = true,
    isMovable = id >= 0,
    isSubject = not is_talk,
    isTalk = is_talk,
    defaultContentModel = id == 828 and "Scribunto" or nil,
    aliases = host.namespace_aliases(id),
  }
  site.namespaces[id] = namespace
  site[is_talk and "talkNamespaces" or "subjectNamespaces"][id] = namespace
  site.contentNamespaces[id] = is_content and namespace or nil
end

for id, namespace in pairs(site.namespaces) do
  namespace.subject = namespace.isTalk and site.namespaces[id - 1] or namespace
  if id >= 0 then
    namespace.talk = namespace.isTalk and namespace or site.namespaces[id + 1]
    namespace.associated = namespace.isTalk and namespace.subject or namespace.talk
  end
end

local function no_count()
  return host.unanswered("mw.site.stats") or 0
end

site.stats = setmetatable({
  pagesInNamespace = no_count,
  usersInGroup = no_count,
  pagesInCategory = function(_, which)
    local count = no_count()
    return which == "*" and { all = count, subcats = count, files = count, pages = count } or count
  end,
}, { __index = no_count })

local maps = {}

function site.interwikiMap(filter)
  check_type("interwikiMap", 1, filter, "string", true)
  if filter and filter ~= "local" and filter ~= "!local" then
    error("bad argument #1 to 'interwikiMap' (unknown filter '" .. filter .. "')", 2)
  end
  local map = maps[filter or "all"]
  if not map then
    map = {}
    for _, interwiki in ipairs(host.interwikis()) do
      map[interwiki.prefix] = (not filter or interwiki.isLocal == (filter == "local")) and interwiki or nil
    end
    maps[filter or "all"] = map
  end
  return map
end

return site
