#pragma once

#include "base/files.h"
#include "cli/command.h"
#include "cli/corpus_reader.h"

namespace wikicrawl::cli {

/// Writes one export of a dictionary, and returns the number of its lines.
using DictionaryWriter = std::function<std::uint64_t(const Snapshot& snapshot, Output& output)>;

/// `kind` is "entries", "forms" or "translations". Throws a usage Error for wrong flags.
DictionaryWriter dictionary_writer(std::string_view kind, const Arguments& arguments);

}  // namespace wikicrawl::cli
