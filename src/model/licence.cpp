#include "model/licence.h"

#include "base/tables.h"

namespace wikicrawl {

std::string usual_licence(std::string_view host) {
  for (const TableRow& row : read_table("licences.tsv")) {
    for (const std::string_view domain : std::span(row).subspan(1)) {
      if (host == domain || host.ends_with("." + std::string(domain))) return std::string(row[0]);
    }
  }
  return "";
}

}  // namespace wikicrawl
