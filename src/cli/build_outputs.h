#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/corpus_reader.h"
#include "words/word_list.h"

namespace wikicrawl::cli {

/// One [[output]] of a build.
struct BuildOutput {
  struct Written {
    std::uint64_t count = 0;
    std::optional<WordList> list;  ///< For a word list.
  };

  std::string file;
  std::string kind;
  std::function<Written(const CorpusReader& corpus, const std::string& path)> write;
  /// For an output that goes to a server. It runs after the build is published.
  std::function<void(const CorpusReader& corpus)> send;
  std::uint64_t options = 0;  ///< A hash of the keys that decide its content.
  Strings required_words{};
  Strings forbidden_words{};
};

/// require-words and forbid-words, which a word list or the whole build takes.
std::vector<Option> word_check_options();

/// Those of every kind of [[output]].
std::vector<Option> output_keys();

/// Validates every output, so that a mistake shows before hours of crawling. Throws a usage Error.
std::vector<BuildOutput> read_build_outputs(const std::string& config_path, const Arguments& command);

}  // namespace wikicrawl::cli
