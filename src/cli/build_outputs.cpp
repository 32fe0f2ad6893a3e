#include "cli/build_outputs.h"

#include "base/error.h"
#include "cli/config_file.h"
#include "cli/dictionary_output.h"
#include "cli/ngram_output.h"
#include "cli/page_output.h"
#include "cli/word_output.h"
#include "exporting/graph_export.h"
#include "exporting/opensearch.h"
#include "words/variety.h"

namespace wikicrawl::cli {
namespace {

BuildOutput word_output(const Arguments& arguments) {
  const WordRequest request(arguments);
  make_word_filters(request.options);
  static_cast<void>(Variety(request.options.variety));
  return {"", "", [request](const CorpusReader& corpus, const std::string& path) {
            SortedWords words = write_words(request, corpus, path).words;
            return BuildOutput::Written{words.size(), std::move(words)};
          }};
}

template <Export (*read_flags)(const Arguments&)>
BuildOutput output_for(const Arguments& arguments) {
  return {"", "", [write = read_flags(arguments)](const CorpusReader& corpus, const std::string& path) {
            return BuildOutput::Written{write(corpus, path)};
          }};
}

Export graph_export(const Arguments& arguments) {
  const auto format = arguments.choice<GraphFormat>("format", graph_format_names());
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

struct OutputKind {
  std::string name;
  std::vector<Option> keys;
  BuildOutput (*read)(const Arguments& arguments);
};

/// The default comes first.
const std::vector<OutputKind>& output_kinds() {
  static const std::vector<OutputKind> kinds{
      {"words", word_flags(), word_output},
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
      fail_usage("--{} does not apply to the kind {}. Remove it from this [[output]].", key.name, kind.name);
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
    throw Error(arguments.locate(error.what()), error.kind());
  }
}

}  // namespace

std::vector<Option> output_keys() {
  std::vector<Option> keys{{"file", "NAME"}, {"kind", "KIND"}};
  for (const OutputKind& kind : output_kinds()) keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
  return keys;
}

std::vector<BuildOutput> read_build_outputs(const std::string& config_path) {
  std::vector<BuildOutput> outputs;
  Strings names{"manifest.json", "pages.added.txt", "pages.changed.txt", "pages.removed.txt"};
  for (const OutputTable& table : read_output_tables(config_path)) {
    const Arguments& arguments = table.arguments;
    const std::string file(trim(arguments.text("file").value_or("")));
    const bool only_sends = file.empty() && arguments.has("url");
    if ((file.empty() && !only_sends) || file.starts_with('.') || contains(file, "/") || has(names, file)) {
      fail_usage(
          "{}: this [[output]] needs a file name of its own, without a folder. Add one like file = "
          "\"words.txt\".",
          table.origin);
    }
    add_once(names, file);
    BuildOutput output = located(arguments, [&] { return output_of(arguments); });
    output.file = file;
    output.write = [arguments, write = std::move(output.write)](const CorpusReader& corpus,
                                                                const std::string& path) {
      corpus.choose_pages(arguments);
      return located(arguments, [&] { return write(corpus, path); });
    };
    outputs.push_back(std::move(output));
  }
  if (outputs.empty())
    fail_usage("{} has no [[output]]. Add one, with a line like file = \"words.txt\".", config_path);
  return outputs;
}

}  // namespace wikicrawl::cli
