-- Data about the current page, from its whole text.
local title = mw.title.getCurrentTitle()
local names = mw.loadData("Module:languages/names")
local languages = {}

for level, name in (title:getContent() or ""):gsub("<!%-%-.-%-%->", ""):gmatch("%f[^%z\n](=+)([^\n=]+)=+") do
  if #level == 2 then
    languages[name] = names[name]
  end
end

return { title = title.text, languages = languages }
