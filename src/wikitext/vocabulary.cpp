#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

struct Role {
  StringSet names;
  std::vector<TableRow> rows;
};

const Role& role_named(std::string_view name) {
  static const StringMap<Role> roles = [] {
    StringMap<Role> all;
    for (const TableRow& row : read_table("wikitext.tsv")) {
      Role& role = all[std::string(row[0])];
      for (const std::string_view cell : role.rows.emplace_back(row.begin() + 1, row.end()))
        role.names.emplace(cell);
    }
    return all;
  }();
  return roles.find(name)->second;
}

}  // namespace

const StringSet& vocabulary(std::string_view role) { return role_named(role).names; }

const std::vector<TableRow>& vocabulary_rows(std::string_view role) { return role_named(role).rows; }

bool is_usual_extension_tag(std::string_view lower_case_name) {
  static const StringSet tags = [] {
    StringSet all;
    for (const char* role : {"tag", "tag-transparent", "tag-unsupported", "tag-omitted", "tag-silent"})
      all.insert(vocabulary(role).begin(), vocabulary(role).end());
    return all;
  }();
  return tags.contains(lower_case_name);
}

std::size_t protocol_size(std::string_view text) {
  static const TableRow& protocols = vocabulary_rows("protocol").front();
  for (const std::string_view protocol : protocols) {
    if (equals_ignoring_case(text.substr(0, protocol.size()), protocol)) return protocol.size();
  }
  return 0;
}

}  // namespace wikicrawl::wikitext
