#include <fmt/core.h>

#include "base/files.h"
#include "cli/commands/commands.h"
#include "cli/corpus_reader.h"
#include "words/word_list.h"

namespace wikicrawl::cli {
namespace {

int run(const Arguments& arguments) {
  WordOptions options;
  options.from = arguments.choice<WordOptions::From>("from", {"", "headwords", "titles", "text"});
  options.lang = arguments.text("lang").value_or("");
  options.sort = arguments.choice<WordOptions::Sort>("sort", {"alpha", "count", "bytes"});
  const bool with_counts = arguments.choice_index("format", {"txt", "tsv"}) == 1;

  const CorpusReader corpus(arguments);
  Output output(output_path(arguments));
  for (const ListedWord& word : make_word_list(*corpus.snapshot, options).words) {
    output.write_line(with_counts ? fmt::format("{}\t{}\t{}", word.word, word.count, word.pages) : word.word);
  }
  output.finish();
  corpus.warn_if_incomplete();
  return kExitDone;
}

}  // namespace

Command words_command() {
  return {
      "words",
      "Write a word list",
      {},
      {{"from", "SOURCE",
        "headwords, titles or text (default: headwords where the store has entries, else text)"},
       {"lang", "L", "A language's code or name: en, English, français"},
       {"sort", "ORDER", "alpha (default, in the language's order), count or bytes"},
       {"format", "F", "txt (default) or tsv"},
       output_option()},
      {"wikicrawl words --lang en -o english.txt", "wikicrawl words --from text --sort count --format tsv"},
      run};
}

}  // namespace wikicrawl::cli
