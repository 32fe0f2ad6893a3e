#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/corpus_reader.h"
#include "words/sorted_words.h"

namespace wikicrawl::cli {

/// One [[output]] of a build.
struct BuildOutput {
  struct Written {
    std::uint64_t count = 0;
    std::optional<SortedWords> words;  ///< For a word list.
  };

  std::string file;
  std::string kind;
  std::function<Written(const CorpusReader& corpus, const std::string& path)> write;
  /// For an output that goes to a server. It runs after the build is published.
  std::function<void(const CorpusReader& corpus)> send;
};

/// Those of every kind of [[output]].
std::vector<Option> output_keys();

/// Validates every output, so that a mistake shows before hours of crawling. Throws a usage Error.
std::vector<BuildOutput> read_build_outputs(const std::string& config_path);

}  // namespace wikicrawl::cli
