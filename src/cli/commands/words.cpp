#include "cli/commands/commands.h"
#include "cli/word_output.h"

namespace wikicrawl::cli {
namespace {

int run_words(const Arguments& arguments) {
  const WordRequest request(arguments);
  const CorpusReader corpus(arguments);
  write_words(request, corpus, output_path(arguments));
  corpus.warn_if_incomplete();
  return kExitDone;
}

}  // namespace

Command words_command() {
  return {"words",
          "Write a word list",
          {},
          with_output(word_flags()),
          {"wikicrawl words --lang en -o english.txt",
           "wikicrawl words --lang en --forms --exclude-label obsolete --format hunspell -o en.dic",
           "wikicrawl words --from text --case lower --top 10000 --sort count --format tsv"},
          run_words};
}

}  // namespace wikicrawl::cli
