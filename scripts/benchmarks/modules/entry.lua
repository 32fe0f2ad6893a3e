-- The templates of an entry. Each call checks its parameters, finds its language and script, and makes links.
local export = {}

local languages = require("Module:languages")
local links = require("Module:links")
local parameters = require("Module:parameters")

local function categories(language, name)
  local page = mw.loadData("Module:page")
  return ("[[Category:%s %s|%s]]"):format(language:name(), name, language:sort_key(page.title))
end

function export.link(frame)
  local args = parameters.read(frame, { [1] = "language", [2] = "text", [3] = "text", gloss = "text" })
  local gender = args[3] and ' <span class="gender">' .. args[3] .. "</span>" or ""
  return links.full_link(args[1], args[2]) .. gender .. (args.gloss and " (" .. args.gloss .. ")" or "")
end

function export.head(frame)
  local args = parameters.read(frame, { [1] = "language", [2] = "text" })
  local page = mw.loadData("Module:page")
  local word = links.tag(args[1], page.title, "strong", "headword")
  return word .. categories(args[1], args[2] .. "s") .. (page.languages[args[1]:name()] and "" or " (misplaced)")
end

function export.labels(frame)
  local args = parameters.read(frame, { [1] = "language", [2] = "text", [3] = "text" })
  local known, shown = mw.loadData("Module:labels/data"), {}
  for index = 2, #args do
    local label = known[args[index]] or { display = args[index] }
    shown[#shown + 1] = label.display .. (label.category and categories(args[1], label.category) or "")
  end
  return '(<span class="ib-content">' .. table.concat(shown, ", ") .. "</span>)"
end

function export.form_of(frame)
  local args = parameters.read(frame, { [1] = "language", [2] = "text" })
  return '<span class="form-of-definition">' .. frame.args[1] .. " " .. links.full_link(args[1], args[2]) .. "</span>"
end

function export.derived(frame)
  local args = parameters.read(frame, { [1] = "language", [2] = "text", [3] = "text" })
  local source = languages.by_code(args[2])
  return source:name() .. " " .. links.full_link(source, args[3]) .. categories(args[1], "terms from " .. source:name())
end

return export
