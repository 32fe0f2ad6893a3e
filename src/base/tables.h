#pragma once

#include <span>
#include <string_view>
#include <vector>

// The files under data/, compiled into the program.
namespace wikicrawl {

struct EmbeddedFile {
  std::string_view name;  ///< Its path below data/.
  std::string_view content;
};

/// Returns the files of data/. The build generates its definition.
std::span<const EmbeddedFile> embedded_files();
/// Returns the content of one of them.
std::string_view embedded_file(std::string_view name);

using TableRow = std::vector<std::string_view>;

/// Returns the rows of a table, without its comments and blank lines. The views stay valid for ever.
std::vector<TableRow> read_table(std::string_view name);

/// Returns the files of src/wikitext/lua/library.
std::span<const EmbeddedFile> lua_library_files();

/// Returns the files of src/web/page. They are in the program, but not in the library.
std::span<const EmbeddedFile> page_files();

}  // namespace wikicrawl
