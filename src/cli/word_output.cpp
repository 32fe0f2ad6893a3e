#include "cli/word_output.h"

#include <filesystem>

#include "base/error.h"
#include "base/log.h"
#include "exporting/manifest.h"

namespace wikicrawl::cli {
namespace {

Strings source_names() { return {"", "headwords", "titles", "text"}; }

Json options_json(const WordRequest& request, const WordList& list) {
  Json json = Json::object();
  for (const Option& option : word_flags()) {
    if (!request.given.has(option.name)) continue;
    if (option.value_name.empty()) {
      json.set(option.name, request.given.flag(option.name));
    } else if (option.value_name == "N") {
      json.set(option.name, request.given.count(option.name));
    } else {
      json.set(option.name, option.repeatable
                                ? Json(request.given.texts(option.name))
                                : Json(without_passwords(request.given.text(option.name).value())));
    }
  }
  json.set("from", source_names().at(static_cast<std::size_t>(list.from)))
      .set("format", request.format->name);
  return json;
}

void warn_of_left_out(const WordList& list, const WordFormat& format) {
  if (list.left_out == 0) return;
  log::warn("left out {} that the format {} cannot hold, such as \"{}\".", counted(list.left_out, "word"),
            format.name, join(list.left_out_examples, "\", \""));
}

}  // namespace

std::vector<Option> word_flags() {
  return {
      {"from", "SOURCE",
       "headwords, titles or text (default: headwords where the store has entries, else text)"},
      {"lang", "L", "A language's code or name: en, English, français"},
      {"pos", "P", "Only this part of speech: noun, verb, adjective, adverb, proper-noun...", true},
      {"lemmas", "", "No inflected forms"},
      {"forms", "", "Add the inflected forms that entries list"},
      {"exclude-label", "X", "Drop words whose every sense is so labelled: vulgar, obsolete, misspelling...",
       true},
      {"variety", "V", "Drop words that are marked as another region's only: US, UK, Canada, Brazil..."},
      {"apostrophe", "A", "keep (default), straight or curly"},
      {"case", "C", "keep (default), or lower by the language's rules"},
      {"min-count", "N", "Only words that occur this often"},
      {"min-pages", "N", "Only words that are on this many pages"},
      {"top", "N", "Only the N commonest words"},
      {"min-length", "N", "Only words of at least N characters (grapheme clusters)"},
      {"max-length", "N", "Only words of at most N characters"},
      {"letters-only", "", "No digits, spaces, hyphens or apostrophes"},
      {"single-words", "", "No phrases"},
      {"script", "S", "Only words in this script: Latn, Cyrl, Jpan...", true},
      {"match", "RE", "Only words in which this regular expression is found"},
      {"exclude-words", "FILE", "Drop the words of this list", true},
      {"add-words", "FILE", "Add the words of this list", true},
      {"counts-from", "STORE", "Take the word counts from another store's text"},
      outside_option(),
      site_option(),
      {"sort", "ORDER", "alpha (default, in the language's order), count or bytes"},
      {"format", "F", "txt (default), tsv, csv, jsonl, hunspell, aspell, cspell, aosp, symspell or lexicon"},
  };
}

WordRequest::WordRequest(const Arguments& arguments) : given(arguments) {
  options.from = arguments.choice<WordOptions::From>("from", source_names());
  options.lang = arguments.text("lang").value_or("");
  options.sort = arguments.choice<WordOptions::Sort>("sort", {"alpha", "count", "bytes"});
  options.pos = arguments.list("pos").value_or(Strings{});
  options.lemmas = arguments.flag("lemmas");
  options.forms = arguments.flag("forms");
  options.exclude_labels = arguments.list("exclude-label").value_or(Strings{});
  options.variety = arguments.text("variety").value_or("");
  options.apostrophe = arguments.choice<WordOptions::Apostrophe>("apostrophe", {"keep", "straight", "curly"});
  options.lower_case = arguments.choice_index("case", {"keep", "lower"}) == 1;
  options.min_count = arguments.count("min-count").value_or(0);
  options.min_pages = arguments.count("min-pages").value_or(0);
  options.top = arguments.count("top");
  options.min_length = arguments.count("min-length").value_or(0);
  options.max_length = arguments.count("max-length");
  options.letters_only = arguments.flag("letters-only");
  options.single_words = arguments.flag("single-words");
  options.scripts = arguments.list("script").value_or(Strings{});
  options.match = arguments.text("match").value_or("");
  options.exclude_words = arguments.texts("exclude-words").value_or(Strings{});
  options.add_words = arguments.texts("add-words").value_or(Strings{});
  options.sites = arguments.list("site").value_or(Strings{});
  options.outside = arguments.flag("outside");
  options.counts_from = arguments.text("counts-from").value_or("");
  Strings names;
  for (const WordFormat& known : word_formats()) names.push_back(known.name);
  format = &word_formats().at(arguments.choice_index("format", names));
}

WordList write_words(const WordRequest& request, const CorpusReader& corpus, const std::string& path) {
  const WordFormat& format = *request.format;
  if (format.companion != nullptr && path.ends_with(format.companion_extension)) {
    fail_usage(
        "--output {} is the name of the second file of the format {}. Name the list itself, such as en.dic.",
        path, format.name);
  }
  Output output(path);
  WordList list = make_word_list(*corpus.snapshot, request.options, format.needs);
  format.write(list, output);
  if (output.makes_file() && format.companion != nullptr) {
    write_file(std::filesystem::path(path).replace_extension(format.companion_extension),
               format.companion(list));
  } else if (format.companion != nullptr) {
    log::info("the {} file is written only with -o FILE.", format.companion_extension);
  }
  output.finish();
  if (output.makes_file()) {
    Json manifest = corpus_manifest(*corpus.snapshot, corpus.status);
    manifest.set("options", options_json(request, list))
        .set("count", list.words.size())
        .set("left_out", list.left_out)
        .set("warnings", list.warnings);
    describe_file(path, manifest);
    write_file(path + ".manifest.json", manifest.indented() + "\n");
  }
  warn_of_left_out(list, format);
  for (const std::string& warning : list.warnings) log::write(log::Level::Warning, warning);
  return list;
}

}  // namespace wikicrawl::cli
