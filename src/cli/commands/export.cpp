#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/corpus_reader.h"
#include "exporting/corpus_export.h"
#include "exporting/warc_export.h"

namespace wikicrawl::cli {
namespace {

int run_pages(const Arguments& arguments) {
  const auto format = arguments.choice<PageFormat>("format", {"jsonl", "text"});
  const LanguageChoice language(arguments.text("lang").value_or(""));
  const CorpusReader corpus(arguments);
  Output output(output_path(arguments));
  export_pages(*corpus.snapshot, format, language, output);
  output.finish();
  corpus.warn_if_incomplete();
  return kExitDone;
}

int run_entries(const Arguments& arguments) {
  const LanguageChoice language(arguments.text("lang").value_or(""));
  const CorpusReader corpus(arguments);
  Output output(output_path(arguments));
  const std::uint64_t count = export_entries(*corpus.snapshot, language, output);
  output.finish();
  if (count == 0) {
    const std::string note = unknown_edition_note(*corpus.snapshot);
    log::warn("there are no entries: {}",
              !note.empty() ? note
              : corpus.status.counters.dictionary_pages > 0
                  ? "--lang left none."
                  : "the store has no dictionary pages. Try 'wikicrawl words --from titles'.");
  }
  corpus.warn_if_incomplete();
  return kExitDone;
}

int run_warc(const Arguments& arguments) {
  const CorpusReader corpus(arguments);
  Output output(output_path(arguments));
  export_warc(*corpus.snapshot, !output_path(arguments).ends_with(".warc"), output);
  output.finish();
  corpus.warn_if_incomplete();
  return kExitDone;
}

}  // namespace

Command export_warc_command() {
  return {"export warc",
          "Write the stored answers as WARC 1.1, in gzip unless the file's name ends in .warc",
          {},
          {output_option()},
          {"wikicrawl export warc -o wiki.warc.gz"},
          run_warc};
}

Command export_entries_command() {
  return {"export entries",
          "Write each part-of-speech section of a dictionary as a line of JSON",
          {},
          {{"lang", "L", "Only entries of this language"}, output_option()},
          {"wikicrawl export entries --lang en -o english.jsonl"},
          run_entries};
}

Command export_pages_command() {
  return {"export pages",
          "Write every article, in the order of the URLs",
          {},
          {{"format", "F", "jsonl (default: one JSON object a line) or text"},
           {"lang", "L", "Only pages written in this language or, on a dictionary, with an entry for it"},
           output_option()},
          {"wikicrawl export pages -o pages.jsonl", "wikicrawl export pages --format text -o corpus.txt"},
          run_pages};
}

}  // namespace wikicrawl::cli
