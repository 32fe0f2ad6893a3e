-- A dump has no Wikidata, so every question gets the answer for an item that does not exist.

local gives_list = { getBestStatements = true, getAllStatements = true, getBadges = true, orderProperties = true }
local gives_text = { renderSnak = true, renderSnaks = true, formatValue = true, formatValues = true }

local function unanswering(name)
  return function()
    host.ask_shared_data("Wikidata")
    if name == "entityExists" then
      return false
    end
    return gives_list[name] and {} or gives_text[name] and "" or nil
  end
end

local wikibase = {
  isValidEntityId = function(id) return type(id) == "string" and id:find("^[QPL][1-9]%d*$") ~= nil end,
  getGlobalSiteId = function() return (select(4, host.site())) end,
}

for name in ([[
  getEntity getEntityObject getEntityIdForCurrentPage getEntityIdForTitle getEntityUrl getLabel label getLabelWithLang
  getLabelByLang getSitelink sitelink getBadges getDescription description getDescriptionWithLang getDescriptionByLang
  entityExists renderSnak renderSnaks formatValue formatValues resolvePropertyId getPropertyOrder orderProperties
  getBestStatements getAllStatements getReferencedEntityId
]]):gmatch("%S+") do
  wikibase[name] = unanswering(name)
end

return wikibase
