#pragma once

#include "base/json_writer.h"
#include "corpus/quality.h"

namespace wikicrawl {

struct FindingKind {
  const char* key;
  const char* detail_key;
  const char* heading;
};

/// In the order of Quality::findings.
inline constexpr std::array<FindingKind, 6> kFindingKinds{
    {{"lua_errors", "message", "Lua errors"},
     {"limits", "message", "Calls that passed a limit"},
     {"missing_templates", "name", "Missing templates and modules"},
     {"unanswered", "name", "What a dump cannot answer"},
     {"unknown_headings", "heading", "Unknown headings"},
     {"unknown_table_headers", "header", "Unknown table headers"}}};

Json quality_json(const Quality& quality);

}  // namespace wikicrawl
