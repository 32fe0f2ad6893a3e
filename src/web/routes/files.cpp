#include "base/tables.h"
#include "web/routes/routes.h"

namespace wikicrawl::web {

std::optional<Reply> page_file(std::string_view path) {
  const std::string_view name = path == "/" ? "index.html" : after(path, "/");
  const auto file = std::ranges::find(page_files(), name, &EmbeddedFile::name);
  if (file == page_files().end()) return std::nullopt;
  const std::string_view extension = name.substr(name.rfind('.') + 1);
  const std::string type = extension == "svg"
                               ? "image/svg+xml"
                               : "text/" + std::string(extension == "js" ? "javascript" : extension);
  return Reply{type + "; charset=utf-8", std::string(file->content)};
}

}  // namespace wikicrawl::web
