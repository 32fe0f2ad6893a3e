#include "base/error.h"
#include "cli/commands/commands.h"
#include "cli/ngram_output.h"
#include "cli/page_output.h"

namespace wikicrawl::cli {

Command export_pages_command() {
  return {"export pages",
          "Write every article, in the order of the URLs",
          {},
          with_output(page_flags()),
          {"wikicrawl export pages -o pages.jsonl.gz",
           "wikicrawl export pages --format markdown --no-reference-sections --min-words 50 -o corpus.md"},
          [](const Arguments& arguments) { return run_export(page_export(arguments), arguments); }};
}

Command export_dataset_command() {
  std::vector<Option> options = dataset_flags();
  options.push_back(
      {"output", "DIR", "The folder to write, whole or not at all. It replaces an earlier dataset"});
  return {"export dataset",
          "Write the articles as compressed shards with a dataset card, for Hugging Face",
          {},
          options,
          {"wikicrawl export dataset --no-disambiguation --no-near-duplicates -o dataset"},
          [](const Arguments& arguments) {
            if (output_path(arguments).empty() || output_path(arguments) == "-")
              fail_usage("export dataset writes a folder", "Name it with -o DIR.");
            return run_export(dataset_export(arguments), arguments);
          }};
}

Command export_ngrams_command() {
  return {"export ngrams",
          "Count the runs of N words within sentences",
          {},
          with_output(ngram_flags()),
          {"wikicrawl export ngrams --n 3 --lang en --case true --min-count 5 -o trigrams.tsv"},
          [](const Arguments& arguments) { return run_export(ngram_export(arguments), arguments); }};
}

}  // namespace wikicrawl::cli
