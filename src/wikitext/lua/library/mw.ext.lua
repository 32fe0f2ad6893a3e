return {
  ParserFunctions = {
    expr = function(expression)
      return host.expression(expression) or error("Expression error", 2)
    end,
  },
  TitleBlacklist = { test = function() return nil end },
  data = { get = function() return host.ask_shared_data("Commons data") or false end },
}
