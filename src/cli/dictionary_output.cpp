#include "cli/dictionary_output.h"

#include "base/error.h"
#include "exporting/dictionary_export.h"

namespace wikicrawl::cli {

DictionaryWriter dictionary_writer(std::string_view kind, const Arguments& arguments) {
  const LanguageChoice language(arguments.text("lang").value_or(""));
  if (kind == "forms")
    return [=](const Snapshot& snapshot, Output& output) { return export_forms(snapshot, language, output); };
  if (kind == "entries") {
    const auto format = arguments.choice<EntryFormat>("format", {"jsonl", "kaikki"});
    return [=](const Snapshot& snapshot, Output& output) {
      return export_entries(snapshot, format, language, output);
    };
  }
  const LanguageChoice to(arguments.text("to").value_or(""));
  if (language.is_any() || to.is_any())
    fail_usage("--lang and --to must name the two languages of the translations, as in --lang en --to fr.");
  return [=](const Snapshot& snapshot, Output& output) {
    return export_translations(snapshot, language, to, output);
  };
}

}  // namespace wikicrawl::cli
