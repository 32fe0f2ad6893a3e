#include "base/tables.h"

#include "base/error.h"
#include "base/strings.h"

namespace wikicrawl {

std::vector<TableRow> read_table(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name != name) continue;
    std::vector<TableRow> rows;
    for (const std::string_view line : split(file.content, '\n')) {
      if (!line.empty() && !line.starts_with('#')) rows.push_back(split(line, '\t'));
    }
    return rows;
  }
  fail(fmt::format("this build lacks the table data/{}", name), "Build the program again.");
}

}  // namespace wikicrawl
