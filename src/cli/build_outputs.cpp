#include "cli/build_outputs.h"

#include "base/error.h"
#include "cli/config_file.h"
#include "cli/word_output.h"
#include "exporting/corpus_export.h"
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

BuildOutput record_output(const Arguments& arguments, bool pages) {
  const auto format =
      arguments.choice<PageFormat>("format", pages ? Strings{"jsonl", "text"} : Strings{"jsonl"});
  const LanguageChoice language(arguments.text("lang").value_or(""));
  return {"", pages ? "pages" : "entries", [=](const CorpusReader& corpus, const std::string& path) {
            Output output(path);
            const std::uint64_t count = pages ? export_pages(*corpus.snapshot, format, language, output)
                                              : export_entries(*corpus.snapshot, language, output);
            output.finish();
            return BuildOutput::Written{count};
          }};
}

/// Errors that start with a flag get the line of its key.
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
  Strings names{"manifest.json"};
  for (const OutputTable& table : read_output_tables(config_path)) {
    const Arguments& arguments = table.arguments;
    const std::string file(trim(arguments.text("file").value_or("")));
    if (file.empty() || file.starts_with('.') || contains(file, "/") || has(names, file)) {
      fail_usage(
          "{}: this [[output]] needs a file name of its own, without a folder. Add one like file = "
          "\"words.txt\".",
          table.origin);
    }
    names.push_back(file);
    BuildOutput output = located(arguments, [&] {
      const std::size_t kind = arguments.choice_index("kind", {"words", "pages", "entries"});
      for (const Option& option : word_flags()) {
        if (kind == 0 || !arguments.has(option.name) || option.name == "lang" || option.name == "format")
          continue;
        fail_usage("--{} is for word lists only. Remove it from this [[output]].", option.name);
      }
      return kind == 0 ? word_output(arguments) : record_output(arguments, kind == 1);
    });
    outputs.push_back(
        {file, output.kind,
         [arguments, write = std::move(output.write)](const CorpusReader& corpus, const std::string& path) {
           return located(arguments, [&] { return write(corpus, path); });
         }});
  }
  if (outputs.empty())
    fail_usage("{} has no [[output]]. Add one, with a line like file = \"words.txt\".", config_path);
  return outputs;
}

}  // namespace wikicrawl::cli
