#pragma once

#include "library/call.h"
#include "library/reading.h"
#include "words/word_list.h"

namespace wikicrawl {

/// Checks a word list's options and the path that it is to have. Throws a usage Error.
void validate_words(const WordOptions& options, const std::string& path = "");

/// Writes a list to `path`, or to standard output if that is empty. Beside a file it writes the manifest, and
/// the format's second file. With `keeps_removed_words`, the result has the words that its filters removed.
WordList write_word_files(const Reading& reading, const WordOptions& options, const std::string& path,
                          bool keeps_removed_words, const Call& call);

}  // namespace wikicrawl
