#include "base/error.h"
#include "cli/commands/commands.h"
#include "cli/word_output.h"

namespace wikicrawl::cli {
namespace {

int run_words(const Arguments& arguments) {
  WordRequest request(arguments);
  ListNeeds needs = request.format->needs;
  needs.why = trim(arguments.text("why").value_or(""));
  if (arguments.has("why") && needs.why.empty()) fail_option("why", "needs a word");
  const CorpusReader corpus(arguments);
  if (arguments.has("why")) {
    // Not to -o, as the flag is added to a command line whose list must stay.
    Output output("");
    output.write_line(make_word_list(*corpus.snapshot, request.options, needs).verdict.describe());
    output.finish();
  } else {
    write_words(request, corpus, output_path(arguments));
  }
  corpus.warn_if_incomplete();
  return kExitDone;
}

}  // namespace

Command words_command() {
  std::vector<Option> options = word_flags();
  options.push_back(
      {"why", "WORD", "In place of the list, say why the word is in it, or which filter removed it"});
  return {"words",
          "Write a word list",
          {},
          with_output(options),
          {"wikicrawl words --lang en -o english.txt",
           "wikicrawl words --lang en --forms --exclude-label obsolete --format hunspell -o en.dic",
           "wikicrawl words --from text --case lower --top 10000 --sort count --format tsv",
           "wikicrawl words --lang en --no-offensive --min-length 3 --why dogs"},
          run_words};
}

}  // namespace wikicrawl::cli
