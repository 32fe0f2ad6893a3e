#include "support/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "store/postgres/connection.h"
#include "store/postgres/postgres_store.h"

namespace wikicrawl::testing {

TempFolder::TempFolder()
    : path_((access("/dev/shm", W_OK) == 0 ? "/dev/shm" : std::filesystem::temp_directory_path()) /
            "wikicrawl-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) fail(fmt::format("cannot create {}", path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(std::string_view name, std::string_view bytes) const {
  write_file(path(name), bytes);
  return path(name);
}

TempStore::TempStore() : location_(folder_.path("store")) {
  static int count = 0;
  if (const char* database =
          std::getenv("WIKICRAWL_TEST_POSTGRES"))  // NOLINT(concurrency-mt-unsafe): nothing sets it
    location_ = fmt::format("{}?schema=test_{}_{}", database, getpid(), ++count);
}

TempStore::~TempStore() {
  if (!postgres::names_a_store(location_)) return;
  const postgres::Location parsed(location_);
  postgres::Connection(parsed).run("DROP SCHEMA IF EXISTS " + parsed.schema + " CASCADE");
}

std::string source_path(std::string_view name) { return std::string(WIKICRAWL_SOURCE_DIR "/").append(name); }

std::string shared_data(std::string_view name) {
  const std::string path = source_path("../shared/data/").append(name);
  return std::filesystem::exists(path) ? path : "";
}

}  // namespace wikicrawl::testing
