#include "cli/word_output.h"

#include <filesystem>

#include "base/error.h"
#include "base/log.h"
#include "cli/privacy.h"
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

/// "en.aff" for "en.dic", and "en.aff.gz" for "en.dic.gz".
std::string companion_path(const std::string& path, const WordFormat& format) {
  const std::string_view suffix = compression_suffix(path);
  std::filesystem::path plain = path.substr(0, path.size() - suffix.size());
  return plain.replace_extension(format.companion_extension).string().append(suffix);
}

void warn_of_left_out(const WordList& list, const WordFormat& format) {
  if (list.left_out == 0) return;
  log::warn("left out {} that the format {} cannot hold, such as \"{}\".", counted(list.left_out, "word"),
            format.name, join(list.left_out_examples, "\", \""));
}

}  // namespace

std::vector<Option> word_flags() {
  return {
      {"from", "SOURCE", "headwords, titles or text (default: headwords for a dictionary, else text)"},
      {"lang", "L", "A language's code or name: en, English, français"},
      {"pos", "P", "Only this part of speech: noun, verb, adjective, adverb, proper-noun...", true},
      {"lemmas", "", "No inflected forms"},
      {"forms", "", "Add the inflected forms that entries list"},
      {"exclude-label", "X", "Drop words that are so labelled: vulgar, obsolete, misspelling...", true},
      {"label", "X", "Only the words that --exclude-label X would drop, for review", true},
      {"no-offensive", "", "Drop words that are mainly slurs, vulgar or offensive, and their forms"},
      {"label-rule", "RULE",
       "Which senses must have a label: every (default), main (that of --no-offensive) or any"},
      {"variety", "V", "Drop words that are marked as another region's only: US, UK, Canada, Brazil..."},
      {"apostrophe", "A", "keep (default), straight or curly"},
      {"case", "C",
       "keep (default), lower, or true: a sentence's first word counts as it is written elsewhere"},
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
      {"exclude-forms", "", "Drop the inflected forms of those words too"},
      {"add-words", "FILE", "Add the words of this list", true},
      {"counts-from", "STORE", "Take the word counts from another store's text"},
      {"bigrams", "N", "With the format aosp: each word's N commonest followers"},
      outside_option(),
      site_option(),
      {"sort", "ORDER", "alpha (default, in the language's order), count or bytes"},
      {"format", "F", "txt (default), tsv, csv, jsonl, hunspell, aspell, cspell, aosp, symspell or lexicon"},
  };
}

WordOptions read_list_options(const Arguments& arguments) {
  WordOptions options;
  options.from = arguments.choice<WordOptions::From>("from", source_names());
  options.lang = arguments.text("lang").value_or("");
  options.sort = arguments.choice<WordOptions::Sort>("sort", {"alpha", "count", "bytes"});
  options.pos = arguments.list("pos").value_or(Strings{});
  options.lemmas = arguments.flag("lemmas");
  options.forms = arguments.flag("forms");
  options.exclude_labels = arguments.list("exclude-label").value_or(Strings{});
  options.variety = arguments.text("variety").value_or("");
  options.apostrophe = arguments.choice<WordOptions::Apostrophe>("apostrophe", {"keep", "straight", "curly"});
  const std::size_t letter_case = arguments.choice_index("case", {"keep", "lower", "true"});
  options.lower_case = letter_case == 1;
  options.true_case = letter_case == 2;
  options.labels = arguments.list("label").value_or(Strings{});
  if (arguments.has("label-rule"))
    options.label_rule = arguments.choice<WordOptions::LabelRule>("label-rule", {"every", "main", "any"});
  options.no_offensive = arguments.flag("no-offensive");
  options.exclude_forms = arguments.flag("exclude-forms");
  options.bigrams = arguments.count("bigrams").value_or(0);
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
  if (!options.counts_from.empty()) protect_copies_of(options.counts_from);
  return options;
}

WordRequest::WordRequest(const Arguments& arguments)
    : options(read_list_options(arguments)), given(arguments) {
  Strings names;
  for (const WordFormat& known : word_formats()) names.push_back(known.name);
  format = &word_formats().at(arguments.choice_index("format", names));
  if (options.bigrams > 0 && format->name != "aosp")
    fail_option("bigrams", "needs --format aosp",
                "For a table of pairs, use 'wikicrawl export ngrams --n 2'.");
  if (options.exclude_forms && options.exclude_words.empty())
    fail_option("exclude-forms", "needs --exclude-words");
}

WordList write_words(const WordRequest& request, const CorpusReader& corpus, const std::string& path) {
  const WordFormat& format = *request.format;
  if (format.write_pair != nullptr && companion_path(path, format) == path) {
    fail_option("output",
                fmt::format("{} is the name of the second file of the format {}", path, format.name),
                "Name the list itself, such as en.dic.");
  }
  Output output(path);
  ListNeeds needs = format.needs;
  needs.removed_words = request.keeps_removed_words;
  WordList list = make_word_list(*corpus.snapshot, request.options, needs);
  if (format.write_pair != nullptr && output.makes_file()) {
    Output companion(companion_path(path, format));
    format.write_pair(list, output, companion);
    output.sync();
    companion.finish();
  } else {
    format.write(list, output);
    if (format.write_pair != nullptr)
      log::info("this is the plain list. With -o FILE it gets rules, in a {} file.",
                format.companion_extension);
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
  if (!list.exclusions.empty()) log::info("{}", list.exclusions);
  warn_of_left_out(list, format);
  for (const std::string& warning : list.warnings) log::write(log::Level::Warning, warning);
  return list;
}

}  // namespace wikicrawl::cli
