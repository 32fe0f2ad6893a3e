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

int run(std::string_view kind, const Arguments& arguments) {
  const DictionaryWriter write = dictionary_writer(kind, arguments);
  const CorpusReader corpus(arguments);
  Output output(output_path(arguments));
  const std::uint64_t count = write(*corpus.snapshot, output);
  output.finish();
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
  return {"export entries",
          "Write each part-of-speech section of a dictionary as a line of JSON",
          {},
          {{"lang", "L", "Only entries of this language"},
           {"format", "F", "jsonl (default), or kaikki: wiktextract's records"},
           outside_option(),
           site_option(),
           output_option()},
          {"wikicrawl export entries --lang en -o english.jsonl",
           "wikicrawl export entries --format kaikki -o kaikki.jsonl"},
          [](const Arguments& arguments) { return run("entries", arguments); }};
}

Command export_forms_command() {
  return {"export forms",
          "Write each inflected form as a line of TSV: lemma, form and tags",
          {},
          {{"lang", "L", "Only forms of this language"}, outside_option(), site_option(), output_option()},
          {"wikicrawl export forms --lang fi -o finnish.tsv"},
          [](const Arguments& arguments) { return run("forms", arguments); }};
}

Command export_translations_command() {
  return {"export translations",
          "Write a bilingual list as TSV: word, translation, part of speech and sense",
          {},
          {{"lang", "L", "The language of the words"},
           {"to", "L", "The language of their translations"},
           outside_option(),
           site_option(),
           output_option()},
          {"wikicrawl export translations --lang en --to fr -o en-fr.tsv"},
          [](const Arguments& arguments) { return run("translations", arguments); }};
}

}  // namespace wikicrawl::cli
