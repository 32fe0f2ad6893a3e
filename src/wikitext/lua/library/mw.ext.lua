return {
  ParserFunctions = {
    expr = function(expression)
      return host.expression(expression) or error("Expression error", 2)
    end,
  },
  TitleBlacklist = { test = function() return nil end },
  data = {
    get = function(name)
      check_type("get", 1, name, "string")
      host.ask_shared_data("Commons data")
      return {
        description = "",
        sources = "",
        license = { code = "", text = "", url = "" },
        schema = not name:find("%.map$") and { fields = {} } or nil,
        data = name:find("%.map$") and { type = "FeatureCollection", features = {} } or {},
      }
    end,
  },
}
