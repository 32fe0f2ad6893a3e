#include "cli/page_output.h"

#include "base/error.h"
#include "exporting/pages/dataset.h"
#include "exporting/pages/page_export.h"

namespace wikicrawl::cli {
namespace {

std::vector<Option> with_corpus_flags(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"lang", "L", "Only pages written in this language or, on a dictionary, with an entry for it"},
       {"sections", "", "Add each page's sections to its JSON: heading, level and text"},
       {"no-disambiguation", "", "Leave out disambiguation pages"},
       {"no-reference-sections", "", "Leave out sections such as References, See also and External links"},
       {"min-words", "N", "Leave out pages of fewer words"},
       {"no-near-duplicates", "", "Of pages with nearly the same text, keep the first"},
       outside_option(),
       site_option()});
  return own;
}

CorpusOptions read_corpus_options(const Arguments& arguments) {
  return {.language = LanguageChoice(arguments.text("lang").value_or("")),
          .no_disambiguation = arguments.flag("no-disambiguation"),
          .no_reference_sections = arguments.flag("no-reference-sections"),
          .no_near_duplicates = arguments.flag("no-near-duplicates"),
          .min_words = arguments.count("min-words").value_or(0),
          .with_sections = arguments.flag("sections")};
}

}  // namespace

std::vector<Option> page_flags() {
  return with_corpus_flags(
      {{"format", "F", "jsonl (default: one JSON object a line), text, markdown or sentences"}});
}

Export page_export(const Arguments& arguments) {
  const auto format =
      arguments.choice<PageOptions::Format>("format", {"jsonl", "text", "markdown", "sentences"});
  const CorpusOptions options = read_corpus_options(arguments);
  if (options.with_sections && format != PageOptions::Format::Jsonl)
    fail_option("sections", "needs the format jsonl");
  return to_file([=](const CorpusReader& corpus, Output& output) {
    return export_pages(*corpus.snapshot, format, options, output);
  });
}

std::vector<Option> dataset_flags() {
  return with_corpus_flags({{"format", "F", "Of each page's text: text (default) or markdown"},
                            {"shard-size", "N", "Start a new shard after N MB of JSON (default: 500)"}});
}

Export dataset_export(const Arguments& arguments) {
  CorpusOptions options = read_corpus_options(arguments);
  options.as_markdown = arguments.choice_index("format", {"text", "markdown"}) == 1;
  const std::uint64_t megabytes = arguments.small_count("shard-size").value_or(500);
  if (megabytes == 0) fail_option("shard-size", "0 holds no page", "Give 1 or more.");
  return [=](const CorpusReader& corpus, const std::string& path) {
    return export_dataset(*corpus.snapshot, corpus.status, options, megabytes * 1'000'000, path);
  };
}

}  // namespace wikicrawl::cli
