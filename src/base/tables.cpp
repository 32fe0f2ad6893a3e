#include "base/tables.h"

#include "base/error.h"
#include "base/strings.h"

namespace wikicrawl {

std::string_view embedded_file(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name == name) return file.content;
  }
  fail(fmt::format("this build lacks the file data/{}", name), "Build the program again.");
}

std::vector<TableRow> read_table(std::string_view name) {
  std::vector<TableRow> rows;
  for (const std::string_view line : split(embedded_file(name), '\n')) {
    if (!line.empty() && !line.starts_with('#')) rows.push_back(split(line, '\t'));
  }
  return rows;
}

}  // namespace wikicrawl
