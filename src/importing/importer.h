#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "model/namespace_choice.h"

namespace wikicrawl {

struct ImportProgress {
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_total = 0;  ///< 0 if unknown.
  std::uint64_t pages = 0;
  std::uint64_t redirects = 0;
  std::uint64_t removed = 0;  ///< Stored pages that a newer whole dump lacks.
  std::map<std::string, std::uint64_t> passed_over;
  bool has_lost_pages = false;  ///< Unreadable ones that are not recorded as missing.
  bool finished = false;
};

struct ImportOptions {
  std::string store;
  std::string site_url;  ///< A page's URL, for a dump that names no site.
  std::optional<NamespaceChoice> namespaces;
  std::optional<std::string> only_lang;
  std::function<bool()> should_stop;
  std::function<void(const ImportProgress&)> on_progress;
  bool is_whole_wiki = false;  ///< The user vouches that the files together hold every page.
  Strings other_files{};       ///< Those of the same command that are not imported yet, or failed.
  /// The files together are one of Wikimedia's dumps, with all its articles.
  bool are_parts_of_a_dump = false;
  std::optional<std::string> contact{};  ///< To be remembered for `refresh`.
  std::optional<bool> includes_noindex{};
  std::optional<double> max_degraded_percent{};
  std::optional<std::string> variant{};
};

/// The fault is the file's, not the store's, so other files can still be imported.
struct BadInputFile : Error {
  explicit BadInputFile(const Error& error) : BadInputFile(error.cause(), error.advice()) {}
  BadInputFile(std::string_view cause, std::string_view advice) : Error(Kind::BadInput, cause, advice) {}
};

/// Imports one file, and goes on where an interrupted import of it was. Throws BadInputFile, with the place,
/// if it is cut or damaged: the pages before that are then committed, and the corpus is marked incomplete.
ImportProgress import_file(const std::string& path, const ImportOptions& options);

}  // namespace wikicrawl
