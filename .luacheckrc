std = "lua51"
read_globals = { "host", "library", "check_type", "copy_of", "ustring", string = { fields = { "ulower", "uupper" } } }
files["src/wikitext/lua/library/start.lua"] = {
  globals = { "check_type", "copy_of", "invoke", "read_data", "string", "ustring" },
}
-- Scribunto still has these.
files["src/wikitext/lua/library/environment.lua"] = { read_globals = { "math.mod", "string.gfind", "table.getn" } }
files["scripts/benchmarks/modules"] = { read_globals = { "mw" } }
