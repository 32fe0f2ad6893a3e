#include "cli/build_outputs.h"

#include "base/error.h"
#include "cli/config_file.h"
#include "cli/dictionary_output.h"
#include "cli/ngram_output.h"
#include "cli/page_output.h"
#include "cli/word_output.h"
#include "exporting/graph_export.h"
#include "exporting/opensearch.h"
#include "text/unicode.h"
#include "words/user_words.h"
#include "words/variety.h"

namespace wikicrawl::cli {
namespace {

BuildOutput word_output(const Arguments& arguments) {
  WordRequest request(arguments);
  request.keeps_removed_words = true;
  make_word_filters(request.options);
  static_cast<void>(Variety(request.options.variety));
  return {"", "", [request](const CorpusReader& corpus, const std::string& path) {
            WordList list = write_words(request, corpus, path);
            return BuildOutput::Written{list.words.size(), std::move(list)};
          }};
}

template <Export (*read_flags)(const Arguments&)>
BuildOutput output_for(const Arguments& arguments) {
  return {"", "", [write = read_flags(arguments)](const CorpusReader& corpus, const std::string& path) {
            return BuildOutput::Written{write(corpus, path)};
          }};
}

Export graph_export(const Arguments& arguments) {
  const auto format = arguments.choice<GraphOptions::Format>("format", {"tsv", "graphml", "dot", "json"});
  const bool by_host = arguments.flag("by-host");
  return to_file([=](const CorpusReader& corpus, Output& output) {
    return export_graph(*corpus.snapshot, format, by_host, output);
  });
}

BuildOutput opensearch_output(const Arguments& arguments) {
  BuildOutput output;
  const auto target = arguments.has("url")
                          ? std::optional(OpenSearchTarget(arguments.text("url").value(),
                                                           arguments.text("ca-file").value_or("")))
                          : std::nullopt;
  if (target)
    output.send = [=](const CorpusReader& corpus) {
      corpus.choose_pages(arguments);
      update_opensearch(*corpus.snapshot, *target, false, [](std::uint64_t) {});
    };
  output.write = [=](const CorpusReader& corpus, const std::string& path) {
    Output file(path);
    const std::uint64_t count = write_bulk_file(*corpus.snapshot, target ? target->index : "", file);
    file.finish();
    return BuildOutput::Written{count};
  };
  return output;
}

std::vector<Option> word_output_keys() {
  std::vector<Option> keys = word_flags();
  std::ranges::move(word_check_options(), std::back_inserter(keys));
  return keys;
}

/// Reads the files of `key`, of the output and of the command.
Strings words_to_check(const char* key, const Arguments& output, const Arguments& command,
                       bool is_lower_case) {
  Strings paths = output.texts(key).value_or(Strings{});
  std::ranges::move(command.texts(key).value_or(Strings{}), std::back_inserter(paths));
  Strings warnings;
  Strings words = read_word_files(paths, warnings);
  if (!warnings.empty()) fail_usage(fmt::format("{}: {} It would check nothing", key, warnings[0]));
  for (std::string& word : words) {
    if (is_lower_case) word = lower_case(word, LanguageChoice(output.text("lang").value_or("")).code());
  }
  return words;
}

std::uint64_t hash_of_options(const Arguments& arguments) {
  Strings all;
  for (const Option& key : output_keys()) {
    // A path depends on the folder that the command is run in.
    if (const auto values = arguments.texts(key.name); values && !key.is_path())
      all.push_back(key.name + "=" + join(*values, ","));
  }
  return hash64(join(without_repeats(std::move(all)), "\n"));
}

struct OutputKind {
  std::string name;
  std::vector<Option> keys;
  BuildOutput (*read)(const Arguments& arguments);
};

/// The default comes first.
const std::vector<OutputKind>& output_kinds() {
  static const std::vector<OutputKind> kinds{
      {"words", word_output_keys(), word_output},
      {"pages", page_flags(), output_for<page_export>},
      {"dataset", dataset_flags(), output_for<dataset_export>},
      {"ngrams", ngram_flags(), output_for<ngram_export>},
      {"entries", entry_flags(), output_for<entry_export>},
      {"forms", form_flags(), output_for<form_export>},
      {"translations", translation_flags(), output_for<translation_export>},
      {"sqlite", sqlite_flags(), output_for<sqlite_export>},
      {"graph", {{"format", "F"}, {"by-host", ""}, site_option()}, output_for<graph_export>},
      {"opensearch", {{"url", "URL"}, {"ca-file", "FILE"}, site_option()}, opensearch_output},
  };
  return kinds;
}

BuildOutput output_of(const Arguments& arguments) {
  Strings names;
  for (const OutputKind& kind : output_kinds()) names.push_back(kind.name);
  const OutputKind& kind = output_kinds().at(arguments.choice_index("kind", names));
  for (const Option& key : output_keys()) {
    const bool applies = key.name == "file" || key.name == "kind" ||
                         std::ranges::find(kind.keys, key.name, &Option::name) != kind.keys.end();
    if (arguments.has(key.name) && !applies)
      fail_option(key.name, fmt::format("does not apply to the kind {}", kind.name),
                  "Remove it from this [[output]].");
  }
  BuildOutput output = kind.read(arguments);
  output.kind = kind.name;
  return output;
}

/// Adds the configuration's file and line to errors that start with a flag.
template <typename Action>
auto located(const Arguments& arguments, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(arguments.describe(error), error.kind());
  }
}

}  // namespace

std::vector<Option> word_check_options() {
  return {{"require-words", "FILE", "Do not publish if a word list lacks one of these words", true},
          {"forbid-words", "FILE", "Do not publish if a word list has one of these words", true}};
}

std::vector<Option> output_keys() {
  std::vector<Option> keys{{"file", "NAME"}, {"kind", "KIND"}};
  for (const OutputKind& kind : output_kinds()) keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
  return keys;
}

std::vector<BuildOutput> read_build_outputs(const std::string& config_path, const Arguments& command) {
  std::vector<BuildOutput> outputs;
  Strings names{"manifest.json", "pages.added.txt", "pages.changed.txt", "pages.removed.txt"};
  for (const OutputTable& table : read_output_tables(config_path)) {
    const Arguments& arguments = table.arguments;
    const std::string file(trim(arguments.text("file").value_or("")));
    const bool only_sends = file.empty() && arguments.has("url");
    if ((file.empty() && !only_sends) || file.starts_with('.') || contains(file, "/") || has(names, file)) {
      fail_usage(
          fmt::format("{}: this [[output]] needs a file name of its own, without a folder", table.origin),
          "Add one like file = \"words.txt\".");
    }
    add_once(names, file);
    BuildOutput output = located(arguments, [&] { return output_of(arguments); });
    output.file = file;
    output.options = hash_of_options(arguments);
    if (output.kind == "words") {
      const bool is_lower_case = read_list_options(arguments).lower_case;
      output.required_words = words_to_check("require-words", arguments, command, is_lower_case);
      output.forbidden_words = words_to_check("forbid-words", arguments, command, is_lower_case);
    }
    output.write = [arguments, write = std::move(output.write)](const CorpusReader& corpus,
                                                                const std::string& path) {
      corpus.choose_pages(arguments);
      return located(arguments, [&] { return write(corpus, path); });
    };
    outputs.push_back(std::move(output));
  }
  if (outputs.empty())
    fail_usage(fmt::format("{} has no [[output]]", config_path),
               "Add one, with a line like file = \"words.txt\".");
  return outputs;
}

}  // namespace wikicrawl::cli
