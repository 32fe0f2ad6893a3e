#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/namespace_choice.h"

namespace wikicrawl {

struct ImportProgress {
  std::uint64_t bytes_read = 0;
  std::uint64_t bytes_total = 0;  ///< 0 if unknown.
  std::uint64_t pages = 0;
  std::uint64_t redirects = 0;
  std::map<std::string, std::uint64_t> passed_over;
  bool finished = false;
};

struct ImportOptions {
  std::string store;
  std::string site_url;  ///< A page's URL, for a dump that names no site.
  std::optional<NamespaceChoice> namespaces;
  std::optional<std::string> only_lang;
  const std::atomic<bool>& stop;
  std::function<void(const ImportProgress&)> on_progress;
};

/// Imports one file, and goes on where an interrupted import of it was. Throws Error, with the place, if
/// it is cut or damaged: the pages before that are then committed, and the corpus is marked incomplete.
ImportProgress import_file(const std::string& path, const ImportOptions& options);

}  // namespace wikicrawl
