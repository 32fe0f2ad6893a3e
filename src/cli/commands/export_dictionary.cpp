#include "base/error.h"
#include "base/log.h"
#include "cli/commands/commands.h"
#include "cli/dictionary_output.h"

namespace wikicrawl::cli {

namespace {

std::string why_empty(const CorpusReader& corpus) {
  if (std::string note = no_entries_note(*corpus.snapshot); !note.empty()) return note;
  if (corpus.status.counters.dictionary_pages == 0)
    return "the store has no dictionary pages. Try 'wikicrawl words --from titles'.";
  return "--lang left none.";
}

int run_export(std::string_view kind, const Export& write, const Arguments& arguments) {
  const CorpusReader corpus(arguments);
  const std::uint64_t count = write(corpus, output_path(arguments));
  const RenderState rendering = corpus.snapshot->render_state();
  if (corpus.status.outdated_pages > 0) {
    log::warn("{} may lack grammar and translations. Run 'wikicrawl reextract'.",
              counted(corpus.status.outdated_pages, "page") + " of an older version");
  } else if (kind == "forms" && rendering.unrendered() > 0) {
    log::warn("the forms that templates compute are lacking on {}.",
              counted(rendering.unrendered(), "unrendered page"));
  }
  if (count == 0) log::warn("there are no {}: {}", kind, why_empty(corpus));
  corpus.warn_if_incomplete();
  return kExitDone;
}

}  // namespace

Command export_entries_command() {
  return {
      "export entries",
      "Write each part-of-speech section of a dictionary as a line of JSON, or a StarDict dictionary",
      {},
      with_output(entry_flags()),
      {"wikicrawl export entries --lang en -o english.jsonl",
       "wikicrawl export entries --format kaikki -o kaikki.jsonl",
       "wikicrawl export entries --lang en --format stardict -o english.ifo"},
      [](const Arguments& arguments) { return run_export("entries", entry_export(arguments), arguments); }};
}

Command export_forms_command() {
  return {"export forms",
          "Write each inflected form as a line of TSV: lemma, form and tags",
          {},
          with_output(form_flags()),
          {"wikicrawl export forms --lang fi -o finnish.tsv"},
          [](const Arguments& arguments) { return run_export("forms", form_export(arguments), arguments); }};
}

Command export_translations_command() {
  return {"export translations",
          "Write a bilingual list as TSV: word, translation, part of speech and sense",
          {},
          with_output(translation_flags()),
          {"wikicrawl export translations --lang en --to fr -o en-fr.tsv"},
          [](const Arguments& arguments) {
            return run_export("translations", translation_export(arguments), arguments);
          }};
}

Command export_sqlite_command() {
  return {"export sqlite",
          "Write pages, entries, senses, forms and translations as a SQLite database",
          {},
          with_output(sqlite_flags()),
          {"wikicrawl export sqlite --lang en -o english.sqlite"},
          [](const Arguments& arguments) {
            if (!arguments.has("output"))
              fail_usage("export sqlite writes a binary file", "Name it with -o FILE.");
            return run_export(sqlite_export(arguments), arguments);
          }};
}

}  // namespace wikicrawl::cli
