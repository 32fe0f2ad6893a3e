#include "library/build_outputs.h"

#include "base/error.h"
#include "library/record_changes.h"
#include "options/output_types.h"
#include "store/privacy.h"
#include "text/unicode.h"
#include "views/sentence_breakers.h"
#include "words/user_words.h"

namespace wikicrawl {
namespace {

Strings words_to_check(const char* option, Strings paths, const Strings& more_paths,
                       const WordOptions& list) {
  paths.insert(paths.end(), more_paths.begin(), more_paths.end());
  Strings warnings;
  Strings words = read_word_files(paths, warnings);
  if (!warnings.empty()) fail_option(option, "would check nothing", warnings[0]);
  for (std::string& word : words) {
    if (list.lower_case) word = lower_case(word, LanguageChoice(list.lang).code());
  }
  return words;
}

void check_file_name(const BuildOutput& output, Strings& taken) {
  const std::string& file = output.file;
  const auto* index = std::get_if<OpenSearchOptions>(&output.kind);
  if (file.empty() && index != nullptr && !index->url.empty()) return;
  if (file.empty() || file.starts_with('.') || contains(file, "/") || has(taken, file))
    fail_option("file", "must give this [[output]] a file name of its own, without a folder",
                "Add one like file = \"words.txt\".");
  taken.push_back(file);
  taken.push_back(name_of_changes(file));
}

void check_for_build(const auto& options) {
  if constexpr (requires { options.since; }) {
    if (!options.since.empty())
      fail_option("since", "does not apply, as a build writes the changes beside the whole file",
                  "Remove it.");
  }
  if constexpr (requires { options.abbreviations; })
    static_cast<void>(SentenceBreakers(options.abbreviations, 0));
}

}  // namespace

std::uint64_t PlannedOutput::hash_of_options() const {
  const OutputType& type = output_types().at(kind.index());
  return hash64(type.name + type.changed(kind).compact());
}

std::vector<PlannedOutput> plan_outputs(const BuildOptions& options) {
  if (options.outputs.empty()) fail_usage("the build has no output", "Add one, such as a word list.");
  std::vector<PlannedOutput> outputs;
  Strings taken{"manifest.json", "pages.added.txt", "pages.changed.txt", "pages.removed.txt"};
  for (const BuildOutput& given : options.outputs) {
    PlannedOutput& output = outputs.emplace_back(PlannedOutput{given});
    output.with_origin([&] {
      check_file_name(output, taken);
      validate({output.kind, output.file});
      std::visit([](const auto& kind) { check_for_build(kind); }, output.kind);
      const auto* list = std::get_if<WordOptions>(&output.kind);
      if (list == nullptr) return;
      if (!list->counts_from.empty()) keep_private(list->counts_from);
      output.required = words_to_check("require-words", output.require_words, options.require_words, *list);
      output.forbidden = words_to_check("forbid-words", output.forbid_words, options.forbid_words, *list);
    });
  }
  return outputs;
}

}  // namespace wikicrawl
