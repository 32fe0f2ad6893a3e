#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "wikicrawl/import.h"

namespace wikicrawl {

struct ImportProgress {
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_total = 0;  ///< 0 if unknown.
  std::uint64_t pages = 0;
  std::uint64_t redirects = 0;
  std::uint64_t removed = 0;  ///< Stored pages that a newer whole dump lacks.
  std::map<std::string, std::uint64_t> passed_over;
  bool has_lost_pages = false;  ///< Unreadable ones that are not recorded as missing.
  bool is_wikitext = false;
  bool finished = false;
};

/// An import's options, with what one of its files needs besides.
struct ImportJob : ImportOptions {
  std::function<bool()> should_stop;
  std::function<void(const ImportProgress&)> on_progress;
  Strings other_files{};  ///< Those of the same call that are not imported yet, or have failed.
};

/// Reports a fault of one file and not of the store, so other files can still be imported.
struct BadInputFile : Error {
  explicit BadInputFile(const Error& error) : BadInputFile(error.cause(), error.advice()) {}
  BadInputFile(std::string_view cause, std::string_view advice) : Error(Kind::BadInput, cause, advice) {}
};

/// Imports one file, and goes on where an interrupted import of it was. Throws BadInputFile, with the place,
/// if it is cut or damaged: the pages before that are then committed, and the corpus is marked incomplete.
ImportProgress import_file(const std::string& path, const ImportJob& options);

}  // namespace wikicrawl
