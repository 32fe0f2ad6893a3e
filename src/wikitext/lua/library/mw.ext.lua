return {
  ParserFunctions = {
    expr = function(expression)
      return host.expression(expression) or error("Expression error", 2)
    end,
  },
  TitleBlacklist = { test = function() return nil end },
  data = { get = function() return host.unanswered("Commons data") or false end },
}
