-- Links to entries. The text goes through the many small modules that a wiki gathers over the years.
local export = {}

local steps = {}
for number = 3, 16 do
  steps[#steps + 1] = function(text) return require("Module:helper" .. number)["step" .. number](text) end
end

function export.tag(language, text, element, class)
  for _, step in ipairs(steps) do
    text = step(text)
  end
  return tostring(mw.html.create(element):addClass(language:best_script(text)):addClass(class)
    :attr("lang", language.code):wikitext(text))
end

function export.full_link(language, text)
  local target = mw.title.new(language:entry_name(text)).prefixedText .. "#" .. language:name()
  return export.tag(language, "[[" .. target .. "|" .. text .. "]]", "span", "mention")
end

return export
