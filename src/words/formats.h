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

/// The default comes first.
const std::vector<WordFormat>& word_formats();

}  // namespace wikicrawl
