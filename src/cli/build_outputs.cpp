#include "cli/build_outputs.h"

#include "base/error.h"
#include "cli/config_file.h"
#include "cli/dictionary_output.h"
#include "cli/word_output.h"
#include "exporting/corpus_export.h"
#include "exporting/graph_export.h"
#include "exporting/opensearch.h"
#include "words/variety.h"

namespace wikicrawl::cli {
namespace {

BuildOutput word_output(const Arguments& arguments) {
  const WordRequest request(arguments);
  make_word_filters(request.options);
  static_cast<void>(Variety(request.options.variety));
  return {"", "words", [request](const CorpusReader& corpus, const std::string& path) {
            SortedWords words = write_words(request, corpus, path).words;
            return BuildOutput::Written{words.size(), std::move(words)};
          }};
}

/// `write` returns the number of its records.
BuildOutput file_output(const std::string& kind,
                        const std::function<std::uint64_t(const Snapshot&, Output&)>& write) {
  return {"", kind, [write](const CorpusReader& corpus, const std::string& path) {
            Output output(path);
            const std::uint64_t count = write(*corpus.snapshot, output);
            output.finish();
            return BuildOutput::Written{count};
          }};
}

BuildOutput page_output(const Arguments& arguments) {
  const auto format = arguments.choice<PageFormat>("format", {"jsonl", "text"});
  const LanguageChoice language(arguments.text("lang").value_or(""));
  return file_output("pages", [=](const Snapshot& snapshot, Output& output) {
    return export_pages(snapshot, format, language, output);
  });
}

BuildOutput graph_output(const Arguments& arguments) {
  const auto format = arguments.choice<GraphFormat>("format", graph_format_names());
  const bool by_host = arguments.flag("by-host");
  return file_output("graph", [=](const Snapshot& snapshot, Output& output) {
    return export_graph(snapshot, format, by_host, output);
  });
}

BuildOutput opensearch_output(const Arguments& arguments) {
  BuildOutput output{"", "opensearch"};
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

BuildOutput output_of(const Arguments& arguments) {
  const Strings kinds{"words", "pages", "entries", "graph", "opensearch", "forms", "translations"};
  const std::size_t kind = arguments.choice_index("kind", kinds);
  Strings word_keys;
  for (const Option& option : word_flags()) word_keys.push_back(option.name);
  const Strings record_keys{"lang", "format", "outside", "site"};
  const std::vector<Strings> keys{word_keys,
                                  record_keys,
                                  record_keys,
                                  {"format", "by-host", "site"},
                                  {"url", "ca-file", "site"},
                                  {"lang", "outside", "site"},
                                  {"lang", "to", "outside", "site"}};
  for (const Strings& of_a_kind : keys) {
    for (const std::string& key : of_a_kind) {
      if (arguments.has(key) && !has(keys[kind], key))
        fail_usage("--{} does not apply to the kind {}. Remove it from this [[output]].", key, kinds[kind]);
    }
  }
  if (kind == 0) return word_output(arguments);
  if (kind == 3) return graph_output(arguments);
  if (kind == 1) return page_output(arguments);
  return kind == 4 ? opensearch_output(arguments)
                   : file_output(kinds[kind], dictionary_writer(kinds[kind], arguments));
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
