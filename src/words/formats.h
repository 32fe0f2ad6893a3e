#pragma once

#include <string>
#include <vector>

#include "base/files.h"
#include "words/word_list.h"

namespace wikicrawl {

struct WordFormat {
  std::string name;
  std::string extension;
  ListNeeds needs;
  void (*write)(const WordList& list, Output& output);
  /// For a format that has a second file beside the list: its extension, and the writer of both.
  std::string companion_extension;
  void (*write_pair)(const WordList& list, Output& output, Output& companion) = nullptr;
};

/// Returns the formats in the order of WordOptions::Format.
const std::vector<WordFormat>& word_formats();

inline const WordFormat& format_of(const WordOptions& options) {
  return word_formats().at(static_cast<std::size_t>(options.format));
}

}  // namespace wikicrawl
