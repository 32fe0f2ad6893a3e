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
  /// The extension and the content of a second file that belongs beside the list, if the format has one.
  std::string companion_extension;
  std::string (*companion)(const WordList& list) = nullptr;
};

/// The default comes first.
const std::vector<WordFormat>& word_formats();

}  // namespace wikicrawl
