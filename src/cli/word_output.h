#pragma once

#include <vector>

#include "cli/command.h"
#include "cli/corpus_reader.h"
#include "words/formats.h"

// Reads the flags of a word list, and writes its files.
namespace wikicrawl::cli {

std::vector<Option> word_flags();

/// Throws a usage Error for a wrong value.
WordOptions read_list_options(const Arguments& arguments);

struct WordRequest {
  /// Throws a usage Error for a wrong value.
  explicit WordRequest(const Arguments& arguments);

  WordOptions options;
  const WordFormat* format;
  Arguments given;
  bool keeps_removed_words = false;
};

/// Writes the list to `path`, or to standard output if that is empty. For a file, also writes the manifest
/// and the format's second file next to it. Logs the list's warnings.
WordList write_words(const WordRequest& request, const CorpusReader& corpus, const std::string& path);

}  // namespace wikicrawl::cli
