#pragma once

#include "base/files.h"
#include "cli/corpus_reader.h"

namespace wikicrawl::cli {

/// An export whose flags have been read. It returns the number of its records.
using Export = std::function<std::uint64_t(const CorpusReader& corpus, const std::string& path)>;

/// For an export that is one file.
Export to_file(std::function<std::uint64_t(const CorpusReader& corpus, Output& output)> write);

/// Runs it as a command, on the store and the output that the arguments name.
int run_export(const Export& write, const Arguments& arguments);

}  // namespace wikicrawl::cli
