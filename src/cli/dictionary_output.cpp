#include "cli/dictionary_output.h"

#include "base/error.h"
#include "exporting/dictionary_export.h"
#include "exporting/sqlite/sqlite_export.h"
#include "exporting/stardict.h"

namespace wikicrawl::cli {
namespace {

LanguageChoice language_of(const Arguments& arguments, std::string_view flag = "lang") {
  return LanguageChoice(arguments.text(flag).value_or(""));
}

}  // namespace

std::vector<Option> entry_flags() {
  return {{"lang", "L", "Only entries of this language"},
          {"format", "F", "jsonl (default), kaikki (wiktextract's records) or stardict (needs -o NAME.ifo)"},
          outside_option(),
          site_option()};
}

Export entry_export(const Arguments& arguments) {
  const LanguageChoice language = language_of(arguments);
  const std::size_t format = arguments.choice_index("format", {"jsonl", "kaikki", "stardict"});
  if (format < 2) {
    return to_file([=](const CorpusReader& corpus, Output& output) {
      return export_entries(*corpus.snapshot, static_cast<EntryOptions::Format>(format), language, output);
    });
  }
  if (!arguments.text("file").value_or(output_path(arguments)).ends_with(".ifo"))
    fail_option("format",
                "stardict writes several files, and needs a name that ends in .ifo, such as english.ifo");
  return [=](const CorpusReader& corpus, const std::string& path) {
    return export_stardict(*corpus.snapshot, corpus.status, language, path);
  };
}

std::vector<Option> form_flags() {
  return {{"lang", "L", "Only forms of this language"}, outside_option(), site_option()};
}

Export form_export(const Arguments& arguments) {
  return to_file([language = language_of(arguments)](const CorpusReader& corpus, Output& output) {
    return export_forms(*corpus.snapshot, language, output);
  });
}

std::vector<Option> translation_flags() {
  return {{"lang", "L", "The language of the words"},
          {"to", "L", "The language of their translations"},
          outside_option(),
          site_option()};
}

Export translation_export(const Arguments& arguments) {
  const LanguageChoice from = language_of(arguments);
  const LanguageChoice to = language_of(arguments, "to");
  if (from.is_any() || to.is_any())
    fail_option("lang", "and --to must name the two languages of the translations, as in --lang en --to fr");
  return to_file([=](const CorpusReader& corpus, Output& output) {
    return export_translations(*corpus.snapshot, from, to, output);
  });
}

std::vector<Option> sqlite_flags() {
  return {{"lang", "L", "Only the pages and entries of this language"}, outside_option(), site_option()};
}

Export sqlite_export(const Arguments& arguments) {
  return to_file([language = language_of(arguments)](const CorpusReader& corpus, Output& output) {
    return export_sqlite(*corpus.snapshot, corpus.status, language, output);
  });
}

}  // namespace wikicrawl::cli
